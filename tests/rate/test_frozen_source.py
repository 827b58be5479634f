"""The work of the score may change only together with its version."""
import hashlib
import re

# A version's digest is never edited. To change the work, raise SCORE_VERSION and add its digest.
DIGESTS = {2: "4473d371f3ce7dbc"}

FROZEN = ["kernels/frozen/*", "bench/rate/cases.[ch]"]
VOCABULARY = ["kernels/variant.h", *(f"kernels/simd/{name}.h"
                                     for name in ("lanes", "scalar", "avx2", "avx512"))]
DEFINITION = re.compile(r"^#define (\w+)(?:.*\\\n)*.*|"
                        r"^(?:static inline|SPECIALISED) [^(]*?(\w+)\((?s:.*?)^}", re.M)


def code_of(path):
    return re.sub(r"/\*.*?\*/", "", path.read_text(), flags=re.S)


def work(source_dir):
    """The frozen files, every word of the vocabulary that they reach, and their compiler flags."""
    texts = [code_of(path) for pattern in FROZEN for path in sorted(source_dir.glob(pattern))]
    unused = [found for name in VOCABULARY
              for found in DEFINITION.finditer(code_of(source_dir / name))]
    while used := [found for found in unused
                   if re.search(rf"\b{found[1] or found[2]}\b", " ".join(texts))]:
        texts += [found[0] for found in used]
        unused = [found for found in unused if found not in used]
    texts += re.findall(r'ROW\(\w+, \d+, (".*?")', code_of(source_dir / "kernels/isa.h"))
    texts += re.findall(r"target_compile_options\(.*",
                        (source_dir / "bench/rate/CMakeLists.txt").read_text())
    return re.sub(r"[\s\\]", "", "".join(texts))


def test_the_work_is_that_of_its_version(source_dir):
    text = work(source_dir)
    assert "_mm512_cvtepu8_epi16" in text and "_mm256_blendv_ps" in text
    version = int(re.search(r"#defineSCORE_VERSION(\d+)", text)[1])
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == DIGESTS.get(version)
