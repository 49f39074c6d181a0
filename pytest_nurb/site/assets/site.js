// The theme, sorting, tabs, filters, gaps and chart labels. Every page can be read without this.
"use strict";
(() => {
  const html = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];

  // A reader's choices live in the address, so Back, a reload and a shared link all keep them.
  const address = (window.nurbAddress = {
    get: (name) => new URLSearchParams(location.search).get(name),
    set(name, value) {
      const url = new URL(location);
      if (value === "") url.searchParams.delete(name);
      else url.searchParams.set(name, value);
      history.replaceState(history.state, "", url);
    },
  });

  // Data comes as scripts, because a page opened from disk may fetch nothing else.
  const root = new URL("..", document.currentScript.src);
  const scripts = new Map();
  window.nurbLoad = (path) => {
    if (!scripts.has(path)) {
      scripts.set(path, new Promise((resolve, reject) => {
        const script = document.createElement("script");
        script.src = new URL(path, root);
        script.onload = resolve;
        script.onerror = () => {
          scripts.delete(path);
          reject(new Error(`The file ${path} could not be loaded.`));
        };
        document.head.append(script);
      }));
    }
    return scripts.get(path);
  };

  // A browser may refuse storage, and then a choice lasts for one page.
  function remembered(theme) {
    try {
      if (theme) localStorage.setItem("pytest-nurb-theme", theme);
      return localStorage.getItem("pytest-nurb-theme");
    } catch {
      return theme;
    }
  }

  function setTheme(chosen) {
    html.dataset.theme = remembered(chosen) ?? (system.matches ? "dark" : "light");
    dispatchEvent(new Event("themechange"));
  }

  // What is unknown goes last in either direction.
  function sort(table, heading, order) {
    for (const each of all("th[aria-sort]", table)) each.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", order);
    const sign = order === "ascending" ? 1 : -1;
    const value = (body) => body.rows[0].cells[heading.cellIndex].dataset.value ?? "";
    const compare = (a, b) =>
      "words" in heading.dataset ? a.localeCompare(b, "en", { numeric: true }) : a - b;
    table.append(...[...table.tBodies].sort((one, other) => {
      const [a, b] = [value(one), value(other)];
      return a === "" || b === "" ? (a === "") - (b === "") : sign * compare(a, b);
    }));
  }

  function startSorting(table) {
    const headings = all("th[data-sort]", table);
    const key = `sort-${table.dataset.name}`;
    const flipped = new Map([["ascending", "descending"], ["descending", "ascending"]]);
    for (const heading of headings) {
      heading.querySelector("button").addEventListener("click", () => {
        const order = flipped.get(heading.getAttribute("aria-sort")) ?? heading.dataset.sort;
        address.set(key, `${heading.dataset.name}.${order}`);
        sort(table, heading, order);
      });
    }
    const [name, order] = (address.get(key) ?? "").split(".");
    const kept = headings.find((heading) => heading.dataset.name === name);
    if (kept && flipped.has(order)) sort(table, kept, order);
  }

  // A group is one stop for Tab, and the arrow keys move within it.
  function rove(group, items, onMove = () => {}) {
    const stopAt = (item) => items.forEach((each) => (each.tabIndex = each === item ? 0 : -1));
    stopAt(items[0]);
    group.addEventListener("keydown", (event) => {
      const at = items.indexOf(event.target);
      const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
      if (to === undefined || event.altKey || event.metaKey) return;
      event.preventDefault();
      const item = items.at(to % items.length);
      stopAt(item);
      item.focus();
      onMove(item);
    });
    return stopAt;
  }

  function startTabs(list) {
    const tabs = all("[role=tab]", list);
    const panelOf = (tab) => document.getElementById(tab.getAttribute("aria-controls"));
    const stopAt = rove(list, tabs, pick);
    function open(tab) {
      stopAt(tab);
      for (const link of all(".siblings a")) link.search = tab === tabs[0] ? "" : `tab=${panelOf(tab).id}`;
      for (const each of tabs) {
        each.setAttribute("aria-selected", each === tab);
        panelOf(each).hidden = each !== tab;
      }
    }
    function pick(tab) {
      address.set("tab", panelOf(tab).id);
      open(tab);
    }
    for (const tab of tabs) tab.addEventListener("click", () => pick(tab));
    const wanted = address.get("tab") ?? location.hash.slice(1);
    open(tabs.find((tab) => panelOf(tab).id === wanted) ?? tabs[0]);
  }

  function startFilters(group) {
    const buttons = all("button", group);
    function filter(button) {
      for (const each of buttons) each.setAttribute("aria-pressed", each === button);
      for (const card of all("[data-fault]")) {
        card.hidden = Boolean(button.value) && card.dataset.fault !== button.value;
      }
    }
    for (const button of buttons) {
      button.addEventListener("click", () => {
        address.set("fault", button.value);
        filter(button);
      });
    }
    filter(buttons.find((button) => button.value === address.get("fault")) ?? buttons[0]);
  }

  // These would crowd the address, so they are kept with the page's place in the history.
  function keepOpen(sections) {
    for (const at of history.state?.open ?? []) sections[at]?.setAttribute("open", "");
    addEventListener("toggle", () => {
      history.replaceState({ open: sections.flatMap((each, at) => (each.open ? [at] : [])) }, "");
    }, { capture: true });
  }

  // Every answer was written when the site was built. A file holds one row's, against those below it.
  const answers = new Map();
  window.nurbGaps = (name, against) => answers.set(name, against);

  function startGaps(section) {
    const [selects, answer] = [all("select", section), section.querySelector(".answer")];
    const key = `gap-${section.dataset.name}`;
    const chosen = () => selects.map((select) => select.value).join("-");
    async function show() {
      const asked = chosen();
      const [upper, lower] = asked.split("-").sort((a, b) => a - b);
      if (upper === lower) return void (answer.textContent = "Choose two different rows.");
      const name = `${section.dataset.name}-${upper}`;
      if (upper <= Number(section.dataset.last)) await nurbLoad(`gaps/${name}.js`).catch(() => {});
      if (asked !== chosen()) return;
      const found = answers.get(name)?.[lower];
      const names = selects.map((select) => `“${select.selectedOptions[0].dataset.label}”`).join(" and ");
      if (found) answer.innerHTML = found;
      else answer.textContent = `The site has no answer for this pair. Give ${names} to pytest-nurb compare.`;
    }
    section.addEventListener("change", () => {
      address.set(key, chosen());
      show();
    });
    const kept = (address.get(key) ?? "").split("-");
    if (selects.every((select, at) => [...select.options].some((option) => option.value === kept[at]))) {
      selects.forEach((select, at) => (select.value = kept[at]));
      show();
    }
  }

  // Each label takes the first free side of its point. One with no room shows on hover or focus.
  function placeLabels(chart) {
    const frame = chart.closest(".plot").getBoundingClientRect();
    const taken = all(".dot", chart).map((dot) => dot.getBoundingClientRect());
    const clear = (a, b) => a.right <= b.left || b.right <= a.left || a.bottom <= b.top || b.bottom <= a.top;
    // The frontier rises to the right, so above left and below right are clear of it.
    const sides = [["end", -13, -7], ["start", 13, 15], ["start", 14, 4], ["end", -14, 4],
      ["middle", 0, -16], ["middle", 0, 25], ["start", 13, -7], ["end", -13, 15],
      ["start", -9, -16], ["start", -9, 28]];
    for (const label of [...all(".best .name", chart), ...all("a:not(.best) .name", chart)]) {
      const fits = sides.some(([anchor, dx, dy]) => {
        label.setAttribute("text-anchor", anchor);
        label.setAttribute("dx", dx);
        label.setAttribute("dy", dy);
        const box = label.getBoundingClientRect();
        const inside = box.left >= frame.left + 38 && box.right <= frame.right && box.top >= frame.top;
        return inside && taken.every((other) => clear(box, other)) && taken.push(box);
      });
      label.classList.toggle("crowded", !fits);
    }
  }

  setTheme();
  system.addEventListener("change", () => setTheme());
  addEventListener("DOMContentLoaded", () => {
    document.querySelector(".theme").addEventListener("click", () =>
      setTheme(html.dataset.theme === "dark" ? "light" : "dark"));
    all("table[data-name]").forEach(startSorting);
    keepOpen(all("details"));
    for (const ticks of all(".ticks")) rove(ticks, all("a", ticks));
    all("[role=tablist]").forEach(startTabs);
    all(".filters").forEach(startFilters);
    all(".gaps").forEach(startGaps);
    for (const chart of all(".chart")) {
      document.fonts.ready.then(() => new ResizeObserver(() => placeLabels(chart)).observe(chart.parentNode));
    }
  });
})();
