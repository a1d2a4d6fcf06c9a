// What the theme leaves undone: see the comment on each part.

// A page opened from disk may not read other files, only run them as scripts. So search summaries
// and downloads come from offline.js, which srlbook.book.sphinx writes.
if (location.protocol === "file:") {
  const root = new URL(document.documentElement.dataset.content_root, location).href;
  let loading;
  const offline = async (url) => {
    await (loading ??= new Promise((onload) => {
      const script = Object.assign(document.createElement("script"), { onload });
      document.head.appendChild(script).src = `${root}_static/offline.js`;
    }));
    return new Response(OFFLINE[new URL(url, location).href.slice(root.length)]);
  };
  if (location.pathname.endsWith("/search.html")) window.fetch = offline;
  document.addEventListener("click", async (event) => {
    const button = event.target.closest(".btn-download-source-button");
    if (!button) return;
    event.preventDefault();
    const href = URL.createObjectURL(await (await offline(button.href)).blob());
    const download = button.pathname.split("/").pop();
    Object.assign(document.createElement("a"), { href, download }).click();
  });
}

// Pages on disk may not share their storage either, so a result carries the words in its address.
document.addEventListener("click", ({ target }) => {
  const result = target.closest("ul.search a");
  if (result) result.search = location.search.replace("?q=", "?highlight=");
});

window.addEventListener("load", async () => {
  for (const button of document.querySelectorAll(".btn-download-source-button")) button.download = "";
  await window.MathJax?.startup?.promise;

  // A search result opens on its match. Sphinx stands down wherever the theme loads its search.
  if (DOCUMENTATION_OPTIONS.pagename !== "search") {
    SphinxHighlight.highlightSearchWords();
    setTimeout(() => {
      const match = document.querySelector("article .highlighted");
      if (!match || location.hash) return;
      match.closest("details")?.setAttribute("open", "");
      match.scrollIntoView({ block: "center", behavior: "instant" });
    }, 50);
  }

  // What is wider than the screen says so, and can be scrolled from the keyboard.
  const watcher = new ResizeObserver((changes) => {
    for (const { target } of changes) {
      const wide = target.scrollWidth > target.clientWidth + 1;
      requestAnimationFrame(() => target.classList.toggle("too-wide", wide));
      if (wide) target.tabIndex = 0;
    }
  });
  const scrolling = ".scrolls, .pst-scrollable-table-container, div.math, .output.text_html";
  for (const element of document.querySelectorAll(scrolling)) watcher.observe(element);
});
