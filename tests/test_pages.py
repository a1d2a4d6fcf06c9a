"""The rendered book: its links, and each page in Chromium without the network."""

import re
from contextlib import redirect_stderr
from functools import cache
from io import StringIO
from urllib.parse import unquote, urldefrag, urlsplit
from urllib.request import url2pathname

import pytest
from bs4 import BeautifulSoup

from srlbook.book.site import render
from srlbook.resources import chapters, project_path

expect = pytest.importorskip("playwright.sync_api").expect

PAGES = [
    *(f"notebooks/{name}.html" for name in chapters()),
    *(
        path.relative_to(project_path()).with_suffix(".html").as_posix()
        for path in sorted(project_path("book").rglob("*.md"))
    ),
]
VIEWS = [(1280, "light"), (375, "dark")]

# What is wrong with the open page, as a list of messages.
INSPECTION = r"""async () => {
  await window.MathJax?.startup?.promise;
  for (const frame of [1, 2, 3]) await new Promise(requestAnimationFrame);
  const faults = [];
  const each = (selector, fault) => document.querySelectorAll(selector).forEach(element => {
    const found = fault(element);
    if (found) faults.push(`${found}: ${element.outerHTML.slice(0, 160)}`);
  });
  each("img", image => !image.naturalWidth && "broken image");
  each("article img", image => /^$|_images/.test(image.alt) && "no alt text");
  each("article .math", math => !math.querySelector("mjx-container") && "formula not set");
  each("mjx-merror, mjx-mtext[style*='red']", () => "broken formula");
  each("article .problematic, article .system-message", () => "broken markup");
  each("article img", image => {
    const [kind, data] = image.src.split(",");
    if (!kind.includes("svg")) return "not SVG";
    const svg = atob(data), units = svg.match(/viewBox="0 0 ([\d.]+)/)[1];
    // An exponent or index is a tspan, and may be smaller than the text that it belongs to.
    const sizes = [...svg.matchAll(/<text [^>]*font[^>]*?([\d.]+)px/g)].map(found => found[1]);
    const least = Math.min(...sizes) * image.width / units;
    return image.checkVisibility() && least < 9 && `lettering of ${least.toFixed(1)} px`;
  });
  each("article *:not(pre, pre *, mjx-container *)", box =>
    box.checkVisibility() && box.scrollWidth > box.clientWidth + 1
    && getComputedStyle(box).overflowX === "auto"
    && !box.matches(".too-wide, .highlight") && "scrolls without saying so");
  each(".too-wide table td:first-child", cell =>
    getComputedStyle(cell).position !== "sticky" && "first column scrolls away");
  each("article div.math mjx-math", math =>
    math.getBoundingClientRect().width > math.closest("div.math").clientWidth
    && "formula wider than the page");
  const page = document.documentElement;
  if (page.scrollWidth > page.clientWidth + 1) faults.push("the page scrolls sideways");
  return faults;
}"""


@pytest.fixture(scope="module")
def rendered(tmp_path_factory):
    """The folder of the pages, and what rendering them wrote to standard error."""
    with redirect_stderr(StringIO()) as messages:
        first = render(tmp_path_factory.mktemp("book"), strict=False)
    return first.parent, messages.getvalue()


@pytest.fixture(scope="module")
def site(rendered):
    return rendered[0]


def test_the_book_renders_without_a_warning(rendered):
    assert not re.search("WARNING|ERROR|CRITICAL", rendered[1]), rendered[1]


@cache
def parsed(path):
    with open(path, encoding="utf-8") as page:
        return BeautifulSoup(page, "html.parser")


@cache
def anchors(path):
    return {element["id"] for element in parsed(path).select("[id]")}


def broken_links(page):
    broken = []
    for link in parsed(page).select("a[href]"):
        target, fragment = urldefrag(link["href"])
        if not urlsplit(target).scheme:
            path = (page.parent / url2pathname(target)).resolve() if target else page
            if not path.is_file() or (fragment and unquote(fragment) not in anchors(path)):
                broken.append(link["href"])
    return broken


def faults_in_browser(browser, path):
    faults = []
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.on("requestfailed", lambda request: faults.append(f"cannot load {request.url}"))
        page.on("pageerror", lambda error: faults.append(f"script error: {error.message}"))
        page.goto(path.as_uri(), timeout=120_000)
        for width, scheme in VIEWS:
            page.set_viewport_size({"width": width, "height": 900})
            page.evaluate("scheme => document.documentElement.dataset.theme = scheme", scheme)
            faults += [f"{fault} ({width} px, {scheme})" for fault in page.evaluate(INSPECTION)]
    return faults


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(site, page):
    assert broken_links(site / page) == []


@pytest.mark.parametrize("page", PAGES)
def test_links_land_on_what_they_name(site, page):
    for link in parsed(site / page).select("article a.reference[href*='#']"):
        target, fragment = urldefrag(link["href"])
        if urlsplit(target).scheme:
            continue
        path = (site / page).parent.joinpath(target).resolve() if target else site / page
        place = parsed(path).find(id=unquote(fragment))
        if re.fullmatch(r"(Table|Figure) \d+\.\d+", link.text):
            assert place.select_one(".caption strong").text == f"{link.text}.", link
        elif fragment.startswith("cite-") and (year := re.search(r"\d{4}", link.text)):
            assert year[0] in place.text, link
    for link in parsed(site / page).select("article a"):
        assert link.text not in ("Table", "Figure"), link


@pytest.mark.parametrize("page", PAGES)
def test_no_markup_is_left(site, page):
    article = parsed(site / page).article
    texts = (text for text in article.strings if not text.find_parent(["pre", "code", "style"]))
    assert not re.search(r"\{[a-z:]+\}`|\]\([#.]|:::|\*\*[\w .]+\*\*", "".join(texts))


def test_the_first_page_shows_a_sentence_and_links_its_verdicts(site):
    front = parsed(site / "book" / "index.html").article
    assert "Ana sold the boat" in front.img["alt"]
    assert front.select("a[href*='results.html#']")


def test_a_term_opens_on_its_place_in_the_glossary(browser, site):
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto((site / "notebooks" / "introduction.html").as_uri())
        page.get_by_role("link", name="proposition", exact=True).first.click()
        expect(page.get_by_role("heading", name="Proposition")).to_be_in_viewport()


def test_search_from_disk_gives_context_and_opens_on_the_match(browser, site):
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto((site / "search.html").as_uri() + "?q=Factitive")
        result = page.locator("ul.search li", has_text="Who did what")
        expect(result.locator(".context")).to_contain_text("Dative, Factitive")
        result.locator("a").click()
        expect(page.locator("article .highlighted").first).to_be_in_viewport()


def test_the_download_button_gives_the_notebook_from_disk(browser, site):
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto((site / "notebooks" / "corpus.html").as_uri())
        page.get_by_label("Download this page").click()
        with page.expect_download() as download:
            page.locator(".btn-download-source-button").click()
        assert download.value.suggested_filename == "corpus.ipynb"
        stored = project_path("notebooks", "corpus.ipynb")
        assert download.value.path().read_text("utf-8") == stored.read_text("utf-8")


@pytest.mark.parametrize("page", PAGES)
def test_page_works_offline(browser, site, page):
    assert faults_in_browser(browser, site / page) == []


def test_faults_are_noticed(browser, site):
    from srlbook.report import draw_arcs, example
    from srlbook.report.exhibits import image

    shrunk = re.sub(r'style="[^"]*"', 'width="200"', image(draw_arcs(example()[0]), "A tree"))
    faulty = site / "faulty.html"
    faulty.write_text(
        rf"""<script defer src="_static/mathjax/tex-chtml.js"></script>
        <article id="here"><a href="#here"></a><a href="#gone"></a><a href="gone.html"></a>
        <img src="gone.png"> <span class="math">\(\nosuchmacro\)</span> {shrunk}
        <div class="math">\[{"x + " * 20}x\]</div> <span class="math">x</span>
        <div style="overflow: auto"><div style="width: 600px">wide</div></div>
        <div style="width: 600px">wide</div></article>"""
    )
    assert broken_links(faulty) == ["#gone", "gone.html"]
    faults = faults_in_browser(browser, faulty)
    kinds = "cannot load, broken image, no alt text, broken formula, formula not set, not SVG"
    for kind in f"{kinds}, lettering of, scrolls without, formula wider".split(", "):
        assert any(fault.startswith(kind) for fault in faults), kind
    assert "the page scrolls sideways (375 px, dark)" in faults
    assert "the page scrolls sideways (1280 px, light)" not in faults
