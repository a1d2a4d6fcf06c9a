import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from srlbook import InputError
from srlbook.files import MAX_LINE_LENGTH, read_blocks, read_lines, write_atomically

WORDS = ["ação", "É", "avô", "à", "“sim”", "–", "1º", "café", "o", "casa", ".", "\r\n", "€5"]


@given(
    st.lists(st.sampled_from(WORDS)).map(" ".join),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_portuguese_is_read_in_each_encoding(tmp_path, text, encoding):
    (tmp_path / "text").write_bytes(text.encode(encoding))
    assert "".join(read_blocks(tmp_path / "text")) == text


@given(st.text(st.characters(codec="utf-8", exclude_characters="\ufeff\0")))
def test_utf_8_is_never_taken_for_anything_else(tmp_path, text):
    (tmp_path / "text").write_bytes(text.encode())
    assert "".join(read_blocks(tmp_path / "text")) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("shift", range(4))
def test_a_block_may_end_inside_a_character_or_a_line_end(tmp_path, encoding, shift):
    (tmp_path / "text").write_bytes(("x" * shift + "ãé\r\n" * 300_000).encode(encoding))
    assert list(read_lines(tmp_path / "text")) == ["x" * shift + "ãé"] + ["ãé"] * 299_999


@pytest.mark.parametrize("order", [1, -1])
def test_utf_8_and_windows_1252_may_be_mixed(tmp_path, order):
    lines = ["O João não pagou à médica.\n", "José saiu – ontem.\n"][::order]
    (tmp_path / "text").write_bytes(lines[0].encode() * 50_000 + lines[1].encode("cp1252"))
    assert "".join(read_blocks(tmp_path / "text")) == lines[0] * 50_000 + lines[1]


def test_one_nul_is_no_sign_of_utf_16(tmp_path):
    (tmp_path / "text").write_bytes("Ana\0 não".encode())
    assert list(read_lines(tmp_path / "text")) == ["Ana\0 não"]


def test_a_named_encoding_overrides_detection(tmp_path):
    (tmp_path / "text").write_bytes("ação".encode("mac_roman"))
    assert list(read_lines(tmp_path / "text", "mac_roman")) == ["ação"]


@pytest.mark.parametrize(
    ("name", "content", "encoding", "cause"),
    [
        ("absent", None, None, "absent: No such file"),
        ("text", b"\x81\x8d\x8f", None, "text:1: not UTF-8, Windows-1252 or marked UTF-16"),
        (
            "text",
            "no mark".encode("utf-16-le"),
            None,
            "text:1: not UTF-8, Windows-1252 or marked UTF-16",
        ),
        ("text", b"\xe7", "utf-8", "not utf-8 text"),
        ("text", "Olá.\nEle nã".encode()[:-1], None, "text:2: not UTF-8"),
        ("a.pdf", b"%PDF-1.4\n%\xe2\xe3", None, "is a PDF; save its text"),
        ("a.docx", b"PK\3\4\x14\0", None, "is an office document"),
        ("text", b"a", "utf-9", "unknown encoding"),
        ("text.gz", b"plain", None, "Not a gzipped file"),
        ("text.gz", gzip.compress(b"cut short")[:-9], None, "ended before"),
        ("text", b"a\n" + b"a" * (MAX_LINE_LENGTH + 1), None, "text:2: line is longer"),
    ],
    ids=range(11),
)
def test_an_unreadable_file_is_named_with_the_cause(tmp_path, name, content, encoding, cause):
    if content:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=cause):
        list(read_lines(tmp_path / name, encoding))


def test_an_interrupted_write_keeps_the_old_file(tmp_path):
    path = tmp_path / "result"
    path.write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt), write_atomically(path) as stream:
        stream.write(b"new")
        raise KeyboardInterrupt
    assert path.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [path]
