"""The bodies of the two actions. The comment goes to a server that each test starts for itself."""
import html
import json
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest

BOT, PERSON = {"login": "github-actions[bot]", "type": "Bot"}, {"login": "t", "type": "User"}


@pytest.fixture
def runner(tmp_path):
    return {"GITHUB_OUTPUT": str(tmp_path / "output"), "RUNNER_TEMP": str(tmp_path),
            "GITHUB_STEP_SUMMARY": str(tmp_path / "summary")}


@pytest.fixture
def gate(run_script, project, build_dir, runner):
    def run(status, **inputs):
        inputs = {"base": "quick", "build": "cp times.json bench", "benchmark": "bench",
                  "lode": build_dir / "lode", "filter": "", **inputs}
        return run_script(".github/actions/gate/gate.sh", project, status=status, env={
            **runner, **{f"GATE_{name.upper()}": str(value) for name, value in inputs.items()}})
    return run


@pytest.mark.parametrize("inputs, outcome, status, annotation", [
    ({"base": "slow"}, "pass", 0, "PASS"), ({}, "fail", 1, "::error"),
    ({"base": "000"}, "error", 2, "::error"), ({"base": "broken"}, "error", 2, "::error"),
    ({"args": "'open"}, "error", 2, "::error"), ({"comment": "yes"}, "error", 2, "::error"),
    ({"base": "slow", "build": "jq '.benchmarks |= .[:1]' times.json >bench"}, "inconclusive", 0,
     "::warning")])
def test_the_gates_outcomes(gate, tmp_path, inputs, outcome, status, annotation):
    assert gate(status, **inputs).stdout.splitlines()[-1].startswith(annotation)
    assert (tmp_path / "output").read_text() == f"outcome={outcome}\n"
    assert f"gate {outcome.upper()}" in (tmp_path / "summary").read_text()


def test_arguments_are_split_but_not_expanded(gate, build_program):
    assert "+100.0%" in gate(1, build=build_program, budget=200, args="'two words'\n$x").stdout


def test_a_command_and_its_output(gate, project, tmp_path):
    gate(build="printf '#!/bin/sh\\ncat times.json' >bench; chmod +x bench", harness="command",
         same_output="true", status=1)
    assert "| **wrong** |" in (tmp_path / "summary").read_text()


def test_switches_and_the_metric_are_passed_on(gate, noting_lode, tmp_path):
    gate(0, lode=noting_lode, metric="items", more_is_better="true", less_is_better="false",
         sequential="true", layouts=8)
    assert (tmp_path / "calls").read_text().startswith(
        "compare --revisions --metric=items --more-is-better --sequential "
        "--build=cp times.json bench --benchmark=bench --layouts=8 --markdown")


def test_a_token_that_the_builds_can_read_draws_a_warning(gate, project):
    assert "persist-credentials" not in gate(1).stdout
    project.shell("git config http.https://example.invalid/.extraheader secret")
    done = gate(1)
    assert "persist-credentials" in done.stdout and "secret" not in done.stdout


def test_a_summary_stays_under_githubs_limit(gate, project, tmp_path):
    cases = {f"steady/{i}/{'x' * 2000}": 1 for i in range(600)}
    project.commit({**cases, "worst": 1})
    project.commit({**cases, "worst": 2})
    gate(1, base="HEAD~1")
    summary = (tmp_path / "summary").read_text()
    assert len(summary) < 2 ** 20 and "| worst |" in summary and "The rest is in" in summary


def test_root_in_another_users_checkout(gate, project, give_away):
    give_away(project.folder)
    assert "1 slower" in gate(1).stdout


@pytest.mark.parametrize("action, prefix", [("gate", "GATE"), ("history", "HISTORY")])
def test_every_input_reaches_its_variable(source_dir, action, prefix):
    text = (source_dir / ".github/actions" / action / "action.yml").read_text()
    names = re.findall(r"^  ([a-z-]+):$", re.split("\noutputs:|\nruns:", text)[0], re.M)
    assert "lode" in names
    for name in names:
        assert f"{prefix}_{name.upper().replace('-', '_')}: ${{{{ inputs.{name} }}}}" in text


# ---- The comment ----

class Api(BaseHTTPRequestHandler):
    """The comments of pull request 7, for the tokens `workflow`, `personal` and `fork`."""

    def reply(self, status, body, link=None):
        self.send_response(status)
        if link:
            self.send_header("link", link)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def list_comments(self, query):
        size = min(int(query.get("per_page", [30])[0]), 100)
        page = int(query.get("page", [1])[0])
        address = f"{self.server.pages_at}/repositories/1/issues/7/comments?per_page={size}&page="
        links = [f'<{address}{page - 1}>; rel="prev"'] * (page > 1)
        links += [f'<{address}{page + 1}>; rel="next"'] * (page * size < len(self.server.comments))
        self.reply(200, self.server.comments[(page - 1) * size:page * size],
                   ", ".join([*links, f'<{address}1>; rel="first"']))

    def write_comment(self, path, user):
        comments = self.server.comments
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["body"]
        if user is None:
            return self.reply(403, {"message": "Resource not accessible by integration"})
        if len(body) > 65536:
            return self.reply(422, {"message": "Validation Failed"})
        if (self.command, path) == ("POST", "/api/repos/o/r/issues/7/comments"):
            comments.append({"id": 3_000_000_000 + len(comments), "user": user, "body": body})
            return self.reply(201, comments[-1])
        for comment in comments:
            if (self.command, path) == ("PATCH", f"/api/repos/o/r/issues/comments/{comment['id']}"):
                comment["body"] = body
                return self.reply(200, comment)
        self.reply(404, {"message": "Not Found"})

    def do_GET(self):
        self.server.requests.append(f"{self.command} {self.path}")
        url, token = urlsplit(self.path), self.headers["Authorization"].removeprefix("Bearer ")
        user = {"workflow": BOT, "personal": PERSON, "fork": None}[token]
        if self.command != "GET":
            self.write_comment(url.path, user)
        elif url.path == "/api/user":
            self.reply(*((200, user) if user is PERSON else (403, {"message": "Not accessible"})))
        elif self.server.fault:
            self.reply(*self.server.fault)
        else:
            self.list_comments(parse_qs(url.query))

    do_POST = do_PATCH = do_GET

    def log_message(self, *arguments):
        pass


@pytest.fixture
def api():
    with HTTPServer(("127.0.0.1", 0), Api) as server:
        server.url = server.pages_at = f"http://127.0.0.1:{server.server_port}/api"
        server.comments, server.requests, server.fault = [], [], None
        thread = threading.Thread(target=server.serve_forever, args=[0.01])
        thread.start()
        yield server
        server.shutdown()
        thread.join()


@pytest.fixture
def comment(run_script, project, runner, api, tmp_path):
    """Runs the action's second step, and returns what it says."""
    event = {"pull_request": {"number": 7, "head": {"sha": "4f2a"}}}
    (tmp_path / "event").write_text(json.dumps(event))
    (tmp_path / "lode-gate.md").write_text("a table\n")
    return lambda **more: run_script(".github/actions/gate/comment.sh", project, status=0, env={
        **runner, "GITHUB_API_URL": api.url, "GITHUB_SERVER_URL": api.url, "GITHUB_RUN_ID": "5",
        "GITHUB_REPOSITORY": "o/r", "GITHUB_EVENT_PATH": str(tmp_path / "event"),
        "GITHUB_JOB": "gate", "GATE_TOKEN": "workflow", **more}).stdout


def chatter(count):
    return [{"id": i, "user": PERSON, "body": "Looks good"} for i in range(count)]


@pytest.mark.parametrize("token", ["workflow", "personal"])
def test_later_runs_update_one_comment_on_any_page(gate, comment, api, token):
    api.comments += chatter(230)
    for base, status, headline in [("quick", 1, "FAIL"), ("slow", 0, "PASS"),
                                   ("broken", 2, "ERROR")]:
        gate(status, base=base, comment="true")
        comment(GATE_TOKEN=token)
        assert len(api.comments) == 231 and f"gate {headline}" in api.comments[230]["body"]
    assert api.comments[:230] == chatter(230) and "For 4f2a" in api.comments[230]["body"]


def test_each_gate_keeps_to_its_own_comment(comment, api):
    comment()
    api.comments[0]["user"] = PERSON  # now a copy that someone has pasted
    for key in ["", "gcc --> x", "", "gcc --> x"]:
        comment(GATE_COMMENT_KEY=key)
    assert [item["user"] for item in api.comments] == [PERSON, BOT, BOT]
    assert api.comments[2]["body"].count("-->") == 1


def test_a_forks_token_falls_back_on_the_summary(gate, comment, api, tmp_path):
    gate(1, comment="true")
    assert re.match("::notice .*403.*fork.*job summary", comment(GATE_TOKEN="fork"))
    assert not api.comments and "+100.0%" in (tmp_path / "summary").read_text()


@pytest.mark.parametrize("fault", [(502, "Bad Gateway"), (200, "no list")])
def test_nothing_is_posted_unless_the_comments_could_be_read(comment, api, fault):
    api.fault = fault
    assert comment().startswith("::notice") and not api.comments


def test_the_token_follows_no_link_out_of_the_api(comment, api):
    api.comments += chatter(101)
    api.pages_at = api.url + "-not"
    assert "another server" in comment() and not any("-not" in line for line in api.requests)


def test_without_a_server_or_a_pull_request_nothing_is_asked(comment, api, tmp_path):
    assert "GITHUB_API_URL is not set" in comment(GITHUB_API_URL="")
    (tmp_path / "event").write_text('{"before": "4f2a"}')
    assert "not a pull request" in comment() and not api.requests


def test_a_long_table_keeps_its_failures(gate, comment, api, project):
    cases = {f"steady/{i}/{'é' * 100}": 1 for i in range(600)}
    project.commit({**cases, "worst": 1})
    project.commit({**cases, "worst": 2})
    gate(1, base="HEAD~1", comment="true")
    comment()
    assert "| worst |" in api.comments[0]["body"] and "The rest is in" in api.comments[0]["body"]


def test_names_start_no_markup_link_or_mention(gate, comment, api, project):
    cases = dict.fromkeys(["@team #2 GH-3", "www.x.invalid ftp://x", "<b>[a](b)|`c`*d*"], 1)
    project.commit(cases)
    gate(0, base="HEAD", comment="true")
    comment()
    shown = html.unescape(api.comments[0]["body"]).replace("\u200b", "~")
    for name in [r"\@~team \#~2 GH\-~3", r"www\.~x.invalid ftp\:~//x",
                 r"<b>\[a\](b)\|\`c\`\*d\*"]:
        assert f"| {name} |" in shown
    assert "<b>" not in api.comments[0]["body"]


# ---- The history ----

@pytest.fixture
def nightly(run_script, project, build_dir, runner):
    clone = project.clone("--depth 1")

    def run(time, status=0, **more):
        if time:
            clone.write({"```<b>": time}, "result.json")
        return run_script(".github/actions/history/history.sh", clone, status=status, env={
            **runner, "HISTORY_RESULTS": "result.json", "HISTORY_BRANCH": "results",
            "HISTORY_PAGE": "site/index.html", "HISTORY_LODE": str(build_dir / "lode"), **more})
    run.clone = clone
    return run


def test_runs_gather_on_a_branch(nightly, project, tmp_path):
    for time in [1] * 5 + [2] * 5:
        done = nightly(time)
    head = project.shell("git rev-parse --short=12 HEAD")
    assert project.shell("git ls-tree -r --name-only results").split() == [
        f"runs/{number:06}-{head}.json" for number in range(1, 11)]
    assert project.shell("git rev-list --count results") == "10"
    assert f"at 000006-{head}.json" in done.stdout
    assert "+100.0% step" in (nightly.clone.folder / "site/index.html").read_text()
    assert "\n    ```<b>" in (tmp_path / "summary").read_text()
    assert nightly.clone.shell("git status --porcelain -b").splitlines() == [
        "## slow...origin/slow", "?? result.json", "?? site/"]
    assert "0 steps" in nightly(2, HISTORY_OPTIONS="--threshold '200'").stdout


def test_a_sparse_checkout_keeps_every_run(nightly):
    nightly.clone.shell("git sparse-checkout set nothing")
    nightly(1)
    assert "2 runs" in nightly(1).stdout


def test_the_token_goes_only_to_the_server_that_it_is_for(nightly, project, tmp_path):
    hook = project.folder / ".git/hooks/pre-receive"
    hook.parent.mkdir(exist_ok=True)
    hook.write_text(f'#!/bin/sh\necho "$GIT_CONFIG_VALUE_0" >{tmp_path}/sent\n')
    hook.chmod(0o755)
    for server, sent in [(f"file://{tmp_path}", "AUTHORIZATION: basic eC1hY2Nlc3MtdG9rZW46dA=="),
                         ("file:///elsewhere", "")]:
        nightly(1, HISTORY_TOKEN="t", GITHUB_SERVER_URL=server)
        assert (tmp_path / "sent").read_text().strip() == sent


def test_a_damaged_run_is_not_stored(nightly, project):
    (nightly.clone.folder / "result.json").write_text('{"benchmarks": [')
    assert "cut short" in nightly(None, status=2).stderr
    assert not project.shell("git branch --list results")


@pytest.mark.parametrize("refusals, status", [(1, 0), (9, 2)])
def test_a_refused_push_is_tried_again(nightly, project, refusals, status):
    hook = project.folder / ".git/hooks/pre-receive"
    hook.parent.mkdir(exist_ok=True)
    hook.write_text(f"#!/bin/sh\necho >>pushes\ntest $(wc -l <pushes) -gt {refusals}\n")
    hook.chmod(0o755)
    assert ("contents: write" in nightly(1, status=status).stderr) == (status == 2)
    assert bool(project.shell("git branch --list results")) == (status == 0)


def test_the_history_in_another_users_checkout(nightly, give_away):
    give_away(nightly.clone.folder)
    nightly(1)
    assert "2 runs" in nightly(1).stdout
    assert {path.lstat().st_uid for path in (nightly.clone.folder / ".git").rglob("*")} == {1001}
