"""``srlbook lab``: the working copy, and the chapters in JupyterLab itself."""

import json
import re
import subprocess
import sys
from threading import Thread

import nbformat
import pytest

from srlbook.book import lab, notebooks
from srlbook.cli import main
from srlbook.resources import chapters, project_path

expect = pytest.importorskip("playwright.sync_api").expect
PATIENCE = 180_000
PANEL = ".jp-NotebookPanel:not(.lm-mod-hidden)"
MARKUP = r"\{[a-z:]+\}|^\([\w-]+\)=|:::|```|\]\([#.\w]|\*\*\w|\$\$|\\[a-z]{3,}|</?(span|div|p)\b"

OPEN = """async ([path, start]) => {
  await jupyterapp.commands.execute("application:close-all");
  const kernelPreference = {shouldStart: start, canStart: start};
  const panel = await jupyterapp.commands.execute("docmanager:open", {path, kernelPreference});
  await panel.context.ready;
  if (start) await panel.sessionContext.ready;
  window.panel = panel;
}"""
# The prose that a reader sees: Markdown, captions and tables, without code and formulas.
PROSE = """() => [...panel.node.querySelectorAll(".jp-RenderedHTMLCommon")].map(shown => {
  const copy = shown.cloneNode(true);
  copy.querySelectorAll("code, style, mjx-container").forEach(each => each.remove());
  return copy.textContent;
}).join("\\n")"""


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A folder for the working copy and for all that Jupyter keeps."""
    folder = tmp_path_factory.mktemp("lab")
    settings = folder / "JUPYTERLAB_SETTINGS_DIR" / "@jupyterlab" / "notebook-extension"
    settings.mkdir(parents=True)
    (settings / "tracker.jupyterlab-settings").write_text(json.dumps({"windowingMode": "none"}))
    with pytest.MonkeyPatch.context() as patch:
        for name in ("_DATA", "_CONFIG", "_RUNTIME", "LAB_SETTINGS", "LAB_WORKSPACES"):
            patch.setenv(f"JUPYTER{name}_DIR", str(folder / f"JUPYTER{name}_DIR"))
        yield folder


@pytest.fixture(scope="module")
def page(home, browser):
    """JupyterLab as the command opens it."""
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--expose-app-in-browser",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    command = [sys.executable, "-m", "srlbook", "lab", "my copy", "--", *options]
    with subprocess.Popen(command, cwd=home, stderr=subprocess.PIPE, text=True) as server:
        try:
            found = (re.search(r"http://127\S+token=\w+", line) for line in server.stderr)
            address = next(filter(None, found))[0]
            Thread(target=server.stderr.read, daemon=True).start()
            page = browser.new_page(viewport={"width": 1200, "height": 900})
            page.set_default_timeout(PATIENCE)
            page.goto(address)
            expect(page.get_by_role("heading", name="Start here")).to_be_visible(timeout=PATIENCE)
            yield page
        finally:
            server.terminate()
            server.wait()


def show(page, path, start=False):
    page.evaluate(OPEN, [path, start])
    page.wait_for_function("""() => panel.content.widgets.every(cell => cell.model.type === "code"
      || cell.node.querySelector(".jp-RenderedHTMLCommon")?.textContent)""")


def run_all(page):
    page.evaluate("() => jupyterapp.commands.execute('notebook:run-all-cells')")
    expect(page.locator(f"{PANEL} [data-mime-type$='error']")).to_have_count(0)
    page.evaluate("() => panel.context.save()")


def test_a_second_copy_keeps_edits_and_restores_what_was_deleted(home, tmp_path):
    lab.copy(tmp_path)
    edited, deleted = (tmp_path / "notebooks" / f"{name}.ipynb" for name in chapters()[:2])
    edited.write_text("mine")
    deleted.unlink()
    lab.copy(tmp_path)
    assert edited.read_text() == "mine"
    assert notebooks.read(deleted) == notebooks.read(notebooks.stored_path(deleted.stem))
    for path in tmp_path.rglob("*.md"):
        text = re.sub(r"(?s)```.*?```|``.*?``", "", path.read_text("utf-8"))
        assert not re.search(r"\{[a-z:]+\}`|\[\]\(|^\([\w-]+\)=", text, re.M), path


def test_the_stored_notebooks_are_no_working_copy(capsys):
    assert main(["lab", str(project_path())]) == 1
    assert "holds the stored notebooks" in capsys.readouterr().err


@pytest.mark.parametrize("name", chapters())
def test_a_chapter_shows_no_raw_markup(page, name):
    show(page, f"notebooks/{name}.ipynb")
    stored = notebooks.read(notebooks.stored_path(name))
    captions = page.locator(f"{PANEL} .exhibit .caption strong")
    expect(captions).to_have_text(
        [f"{note['label']}." for note in notebooks.notes(stored, "label")]
    )
    page.wait_for_function(f"() => !({PROSE})().includes('$$')")
    assert re.findall(f"(?m).{{0,30}}(?:{MARKUP}).{{0,30}}", page.evaluate(PROSE)) == []
    folded = sum("hide-input" in cell.metadata.get("tags", []) for cell in stored.cells)
    expect(page.locator(f"{PANEL} .jp-InputPlaceholder")).to_have_count(folded)


@pytest.mark.parametrize(
    ("link", "target"),
    [("proposition", "h3:text('Proposition')"), ("Palmer et al., 2005", "h6:text('palmer2005')")],
)
def test_links_land_on_their_place(page, link, target):
    show(page, "notebooks/introduction.ipynb")
    page.get_by_role("link", name=link, exact=True).first.click()
    expect(page.locator(target)).to_be_in_viewport()


def test_the_explorer_runs_and_answers_its_controls(page, home):
    path = home / "my copy" / "notebooks" / "mine.ipynb"
    notebook = notebooks.read(notebooks.stored_path("explorer"))
    for cell in notebook.cells:
        cell.source = cell.source.replace('profile = "quick"', 'profile = "sample"')
    prices = "From US$ 30 to US$ 50"
    notebook.cells.append(
        nbformat.v4.new_code_cell(
            f"from srlbook.report import table\nprices = pd.DataFrame({{'Text': [{prices!r}]}})\n"
            "table(prices, 'prices', 'At $C$.')\nsay(escape(prices.iat[0, 0]))\nprices"
        )
    )
    notebooks.write(notebook, path)
    show(page, "notebooks/mine.ipynb", start=True)
    run_all(page)
    page.get_by_label("Errors only").uncheck()
    page.get_by_label("Words", exact=True).fill("no such words")
    page.keyboard.press("Enter")
    expect(page.get_by_text(re.compile(r"^0 of \d+ propositions"))).to_be_visible()
    last = page.locator(f"{PANEL} .jp-OutputArea", has_text="Table")
    expect(last.locator("mjx-container")).to_have_count(1)
    assert last.inner_text().count(prices) == 3
