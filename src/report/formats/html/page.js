// Sorting, filtering and tooltips for each report on the page. Text is only ever set as text, never as markup.
// A row or a mark lists in data-keys the numbers of the steps or cases that it stands for.
(() => {
  "use strict";
  const ROWS_AT_ONCE = 1000;
  const FILTER_FROM = 13; // rows
  const LONG_TEXT = 28; // letters, from which a cell wraps
  const REACH = { mouse: 14, touch: 28, pen: 20 }; // pixels from the pointer to a mark
  const collator = new Intl.Collator(undefined, { numeric: true });

  const keysOf = (element) => element?.dataset.keys?.split(" ") ?? [];

  function make(tag, properties, parent) {
    const element = Object.assign(document.createElement(tag), properties);
    parent?.append(element);
    return element;
  }

  class Tooltip {
    constructor(root) {
      this.box = make("div", { className: "rl-tip", role: "tooltip", popover: "manual", hidden: true }, root);
      addEventListener("scroll", () => this.hide(), true);
    }

    show(text, x, y) {
      const [name, ...lines] = text.split("\n");
      this.box.replaceChildren(make("b", { textContent: name }), lines.join("\n"));
      if (this.box.hidden) {
        this.box.hidden = false;
        this.box.showPopover?.(); // so that no notebook's cell clips it
      }
      const { width, height } = this.box.getBoundingClientRect();
      const room = document.documentElement.clientWidth;
      this.box.style.left = `${Math.max(4, Math.min(x + 14, room - width - 4))}px`;
      this.box.style.top = `${y + 18 + height < innerHeight ? y + 18 : Math.max(4, y - height - 18)}px`;
    }

    hide() {
      if (!this.box.hidden) this.box.hidePopover?.();
      this.box.hidden = true;
    }
  }

  // Blank cells go last in either direction; in a column of numbers, so do words.
  function sortRows(rows, column, direction, numeric) {
    const entries = rows.map((row) => {
      const cell = row.cells[column];
      return { row, key: numeric ? parseFloat(cell.dataset.value) : cell.textContent };
    });
    const known = ({ key }) => (numeric ? !isNaN(key) : key !== "");
    const compare = numeric ? (a, b) => a.key - b.key : (a, b) => collator.compare(a.key, b.key);
    const sorted = entries.filter(known).sort((a, b) => direction * compare(a, b));
    return sorted.concat(entries.filter((entry) => !known(entry))).map(({ row }) => row);
  }

  class Table {
    constructor(section, report) {
      this.report = report;
      this.scroller = section.querySelector(".rl-scroll");
      this.body = section.querySelector("tbody");
      this.original = this.rows = this.matches = [...this.body.rows];
      this.headings = [...section.querySelectorAll("th")];
      this.limit = ROWS_AT_ONCE;
      this.words = [];
      this.isLinked = this.rows.some((row) => row.dataset.keys);
      this.hasGroups = this.rows.some((row) => row.dataset.keys?.includes(" "));
      if (this.rows.length > 1) this.headings.forEach((heading, column) => this.addSorting(heading, column));
      this.addTools(section);
      this.body.addEventListener("pointermove", (event) => this.point(event));
      this.body.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && report.point());
      this.body.addEventListener("click", (event) => this.click(event));
      this.show();
    }

    addSorting(heading, column) {
      const button = make("button", { type: "button", textContent: heading.textContent });
      if (!button.textContent) button.ariaLabel = "Sort by this column";
      heading.replaceChildren(button);
      button.onclick = () => {
        const numeric = !heading.classList.contains("rl-words");
        const orders = numeric ? ["descending", "ascending"] : ["ascending", "descending"];
        const order = orders[orders.indexOf(heading.getAttribute("aria-sort")) + 1]; // at last, the first order again
        this.headings.forEach((other) => other.removeAttribute("aria-sort"));
        if (order) heading.setAttribute("aria-sort", order);
        this.rows = order ? sortRows(this.original, column, order === "ascending" ? 1 : -1, numeric) : this.original;
        this.filter();
      };
    }

    addTools(section) {
      const tools = make("div", { className: "rl-tools" });
      const control = (textContent, onclick) =>
        make("button", { type: "button", className: "rl-control", textContent, onclick }, tools);
      if (this.rows.length >= FILTER_FROM) {
        const input = make("input", { type: "search", className: "rl-control", placeholder: "Filter" }, tools);
        input.ariaLabel = "Filter the rows";
        input.oninput = () => {
          this.words = input.value.toLowerCase().split(/\s+/).filter(Boolean);
          this.filter();
          this.report.markMatches();
        };
      }
      if (this.body.querySelector("[data-full]")) {
        const names = control("Full names", () => {
          names.ariaPressed = this.showsFull = !this.showsFull;
          this.show();
        });
      }
      this.widen = Object.assign(control("Show all rows", () => this.report.choose()), { hidden: true });
      this.count = make("span", { role: "status", hidden: this.rows.length < FILTER_FROM }, tools);
      this.scroller.before((this.tools = tools));
      this.more = make("button", { type: "button", className: "rl-more", textContent: "Show more" }, section);
      this.more.onclick = () => {
        this.limit *= 2;
        this.show();
      };
    }

    // `within` is the set of keys of a group that was chosen in another table.
    filter(within = this.within) {
      this.within = within;
      const textOf = (row) =>
        [...row.cells].map((cell) => `${cell.textContent}\t${cell.dataset.full ?? ""}`).join("\t").toLowerCase();
      this.matches = this.rows.filter(
        (row) =>
          (!within || keysOf(row).some((key) => within.has(key))) &&
          this.words.every((word) => (row.searched ??= textOf(row)).includes(word)),
      );
      this.scroller.scrollTop = 0;
      this.show();
    }

    show() {
      const shown = this.matches.slice(0, this.limit);
      shown.forEach((row) => this.dress(row));
      const fragment = document.createDocumentFragment();
      this.body.replaceChildren();
      shown.forEach((row) => fragment.append(row));
      this.body.append(fragment);
      const all = this.rows.length.toLocaleString("en");
      const some = this.matches.length < this.rows.length ? `${this.matches.length.toLocaleString("en")} of ` : "";
      this.count.textContent = `${some}${all} rows`;
      this.more.hidden = shown.length === this.matches.length;
      this.widen.hidden = !this.within;
      this.tools.hidden = [...this.tools.children].every((tool) => tool.hidden);
    }

    dress(row) {
      row.hidden = false;
      for (const cell of row.cells) {
        const full = cell.dataset.full;
        if (full) {
          cell.short ??= cell.textContent;
          cell.textContent = this.showsFull || row.classList.contains("rl-chosen") ? full : cell.short;
        }
        cell.classList.toggle("rl-long", cell.textContent.length > LONG_TEXT);
        if (/^(share|of roof)$/.test(this.headings[cell.cellIndex].textContent) && cell.dataset.value) {
          cell.classList.add("rl-share");
          cell.style.setProperty("--share", `${100 * Math.min(cell.dataset.value, 1)}%`);
        }
      }
    }

    point(event) {
      if (event.pointerType !== "mouse") return;
      const cell = event.target.closest("td");
      const hidesText = cell?.dataset.full && cell.dataset.full !== cell.textContent;
      this.report.point(cell?.parentElement, hidesText && cell.dataset.full, event);
    }

    click(event) {
      const row = event.target.closest("tr");
      if (row?.dataset.keys && getSelection().isCollapsed) this.report.choose(row === this.report.chosen ? null : row, this);
    }

    // Scrolls the table, never the page, to the first row that has `key`.
    reveal(key) {
      const index = this.matches.findIndex((row) => keysOf(row).includes(key));
      if (index < 0) return;
      if (index >= this.limit) {
        this.limit = index + ROWS_AT_ONCE;
        this.show();
      }
      this.scroller.scrollTop = this.matches[index].offsetTop - this.scroller.clientHeight / 2;
    }
  }

  class Chart {
    constructor(svg, report) {
      this.svg = svg;
      this.spots = [...svg.querySelector(".rl-spots").children];
      for (const spot of this.spots) {
        spot.details = spot.textContent;
        spot.replaceChildren(); // or the browser would show a tooltip of its own too
      }
      const point = (event) => {
        const spot = this.nearest(event);
        report.point(spot, spot?.details, event);
        return spot;
      };
      svg.addEventListener("pointermove", (event) => event.pointerType === "mouse" && point(event));
      svg.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && report.point());
      svg.addEventListener("click", (event) => report.choose(point(event)));
    }

    // Marks are smaller than a finger, and may overlap, so the nearest one answers; else the bar under the pointer.
    nearest(event) {
      const toChart = this.svg.getScreenCTM().inverse();
      const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(toChart);
      let best = event.target.details ? event.target : null;
      let least = (REACH[event.pointerType] ?? REACH.touch) * toChart.a;
      for (const spot of this.spots) {
        const distance = spot.cx ? Math.hypot(spot.cx.baseVal.value - at.x, spot.cy.baseVal.value - at.y) : Infinity;
        if (distance < least) [best, least] = [spot, distance];
      }
      return best;
    }
  }

  class Report {
    constructor(root) {
      root.dataset.ready = "";
      this.tooltip = new Tooltip(root);
      this.byKey = new Map();
      for (const element of root.querySelectorAll("[data-keys]"))
        for (const key of keysOf(element)) this.byKey.get(key)?.push(element) ?? this.byKey.set(key, [element]);
      this.lit = [];
      this.charts = [...root.querySelectorAll("svg")].map((svg) => new Chart(svg, this));
      this.tables = [...root.querySelectorAll(".rl-table")].map((section) => new Table(section, this));
      root.addEventListener("pointerdown", () => this.tooltip.hide());
      addEventListener("keydown", (event) => event.key === "Escape" && this.choose());
    }

    // Lights what shares a key with the row or mark under the pointer, or else with the chosen one.
    point(element, text, event) {
      if (text) this.tooltip.show(text, event.clientX, event.clientY);
      else this.tooltip.hide();
      this.light(element ?? this.chosen);
    }

    light(element) {
      if (element === this.lighting) return;
      this.lighting = element;
      this.lit.forEach((other) => other.classList.remove("rl-lit"));
      this.lit = element ? [element, ...keysOf(element).flatMap((key) => this.byKey.get(key))] : [];
      this.lit.forEach((other) => other.classList.add("rl-lit"));
    }

    // A chosen mark brings its rows into view. A row of a table of groups narrows the longer tables to its members.
    choose(element, table) {
      const before = this.chosen;
      before?.classList.remove("rl-chosen");
      element?.classList.add("rl-chosen");
      this.light((this.chosen = element));
      for (const other of this.tables.filter(({ isLinked }) => isLinked)) {
        const isFiner = table?.hasGroups && other.rows.length > table.rows.length && other.rows.length >= FILTER_FROM;
        const within = element && isFiner ? new Set(keysOf(element)) : null;
        if (other !== table && (within || other.within)) other.filter(within);
        for (const row of [before, element]) if (other.body.contains(row ?? null)) other.dress(row);
        if (element && other !== table && !within) other.reveal(keysOf(element)[0]);
      }
      this.markMatches();
    }

    // While a table is narrowed, the charts fade but for the marks of its rows.
    markMatches() {
      const narrowed = this.tables.filter((table) => table.isLinked && table.matches.length < table.rows.length);
      const sets = narrowed.map((table) => new Set(table.matches.flatMap(keysOf)));
      for (const { svg, spots } of this.charts) {
        const fades = sets.length > 0 && spots.some((spot) => spot.dataset.keys);
        svg.classList.toggle("rl-narrowed", fades);
        for (const spot of spots) spot.classList.toggle("rl-match", fades && sets.every((set) => set.has(spot.dataset.keys)));
      }
    }
  }

  // A page follows the system until its button is pressed. In a notebook, a report follows the notebook.
  function addTheme(root) {
    const header = root.querySelector("header");
    if (header) {
      const button = make("button", { type: "button", className: "rl-control", textContent: "Light / dark" }, header);
      button.onclick = () => {
        const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
        root.dataset.theme = isDark ? "light" : "dark";
      };
      return;
    }
    const follow = () => {
      const dark = '[data-jp-theme-light="false"], .vscode-dark, [theme="dark"], [data-theme="dark"]';
      root.dataset.theme = root.parentElement?.closest(dark) ? "dark" : "light";
    };
    new MutationObserver(follow).observe(document.body, { attributes: true });
    follow();
  }

  for (const root of document.querySelectorAll(".roofline:not([data-ready])")) {
    addTheme(root);
    new Report(root);
  }
})();
