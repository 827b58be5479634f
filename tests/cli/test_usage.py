"""What every command shares: help, usage errors, the man page and the bash completion."""
import re
import shutil
import subprocess

import pytest

COMMANDS = ["solve", "gen", "check", "bench", "report", "compare", "history", "grade", "info"]


def options_in_help(lode, command):
    table = lode(command, "--help").stdout.split("\nOptions:\n")[1].split("\nExamples:\n")[0]
    return set(re.findall(r"^  (?:-\w,|   ) (--[\w-]+)", table, re.MULTILINE))


@pytest.fixture
def complete(build_dir, tmp_path):
    """What Tab offers after these words, the last of which is unfinished."""
    def offers(*words):
        script = ('source "$0"; COMP_WORDS=(lode "$@"); COMP_CWORD=$#; _lode; '
                  'printf "%s\\n" "${COMPREPLY[@]}"')
        done = subprocess.run(["bash", "-c", script, build_dir / "lode.bash", *words],
                              capture_output=True, text=True, cwd=tmp_path, check=True)
        assert done.stderr == ""
        return set(done.stdout.splitlines()) - {""}
    return offers


def test_help_lists_the_commands(lode):
    listing = lode("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
    assert [line.split()[0] for line in listing.splitlines()] == COMMANDS
    assert re.fullmatch(r"lode \d+\.\d+\.\d+\n", lode("--version").stdout)


@pytest.mark.parametrize("command", COMMANDS)
def test_command_help_has_examples_and_fits(lode, command):
    text = lode(command, "--help").stdout
    assert f"lode {command}" in text.split("\nExamples:\n")[1]
    assert max(map(len, text.splitlines())) <= 100
    assert lode("help", command).stdout == text


@pytest.mark.parametrize("arguments, cause", [
    ([], "no command"),
    (["dig"], "unknown command 'dig'"),
    (["help", "dig"], "unknown command 'dig'"),
    (["--fast"], "unknown option '--fast'"),
    (["solve", "gold"], "solve needs PROBLEM FILE"),
    (["solve", "gold", "a", "b"], "unexpected argument 'b'"),
    (["solve", "gold", "a", "--fast"], "unknown option '--fast'"),
    (["solve", "gold", "a", "-x"], "unknown option '-x'"),
    (["solve", "gold", "a", "--thr", "2"], "unknown option '--thr'"),
    (["solve", "gold", "a", "--threads"], "--threads needs a value"),
    (["solve", "gold", "a", "--min=yes"], "--min takes no value"),
])
def test_usage_errors_get_one_message(lode, arguments, cause):
    done = lode(*arguments, status=2)
    assert done.stdout == "" and cause in done.stderr and done.stderr.count("\n") == 1


def test_a_full_disk_is_reported(build_dir):
    with open("/dev/full", "w") as full:
        done = subprocess.run([build_dir / "lode", "--help"], stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 2 and b"cannot write standard output" in done.stderr


@pytest.mark.skipif(not shutil.which("groff"), reason="needs groff")
def test_man_page_shows_every_option_under_its_command(lode, build_dir):
    done = subprocess.run(["groff", "-man", "-ww", "-Tascii", "-P-cbou", build_dir / "lode.1"],
                          capture_output=True, text=True, check=True)
    assert done.stderr == ""
    sections = {text.split()[0]: text for text in done.stdout.split("\n   lode ")[1:]}
    assert list(sections) == COMMANDS
    for command, text in sections.items():
        assert options_in_help(lode, command) - {"--help"} <= set(text.split())


@pytest.mark.parametrize("command", COMMANDS)
def test_completion_offers_every_option(lode, complete, command):
    assert complete(command, "--") == options_in_help(lode, command)


@pytest.mark.parametrize("words, expected", [
    (["g"], {"gen", "grade"}),
    (["w"], set()),
    (["solve", ""], {"gold", "fishing", "starry"}),
    (["solve", "--threads", "2", "--min", "g"], {"gold"}),
    (["solve", "--threads", "=", "2", "g"], {"gold"}),
    (["solve", "gold", "go"], {"gold mine.txt"}),
    (["solve", "--threads", ""], set()),
    (["solve", "--sweep", ""], {"right", "down"}),
    (["solve", "--sweep", "="], {"right", "down"}),
    (["solve", "--sweep", "=", "d"], {"down"}),
    (["bench", "--kernel", "scalar,ref"], {"scalar,reference"}),
    (["gen", "gold", "--pattern", "rod"], {"rodinia"}),
    (["gen", "gold", "-o", "g"], {"gold mine.txt", "graded"}),
    (["grade", "--keep", "g"], {"graded"}),
    (["report", "a.json", "b.json", "go"], {"gold mine.txt"}),
])
def test_completion_of_operands_and_values(complete, tmp_path, words, expected):
    (tmp_path / "gold mine.txt").touch()
    (tmp_path / "graded").mkdir()
    assert complete(*words) == expected
