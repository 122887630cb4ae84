// Shows the answers that were worked out for the chosen values. It does no arithmetic on them, and sets only text.

(() => {
  async function unpacked(text) {
    const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
  }

  function inWords(selects) {
    return selects.map((select) => `${select.labels[0].textContent} is ${select.value}`).join(", ");
  }

  function fillChart(table, [remark, places], columns) {
    const model = table.tBodies[0].rows[0];
    table.querySelector(".remark").textContent = remark;
    table.tBodies[0].replaceChildren(
      ...places.map((place) => {
        const [outcome, chance, exact, atLeast, bar] = columns.map((column) => column[place]);
        const row = model.cloneNode(true);
        [outcome, null, chance, exact, atLeast].forEach((text, column) => {
          if (text !== null && row.cells[column]) row.cells[column].textContent = text;
        });
        row.querySelector("rect").setAttribute("width", `${bar}%`);
        return row;
      }),
    );
  }

  function fillOverview(table, selects, readingAt) {
    const [chosen, ...others] = selects.map((select) => select.selectedIndex);
    if (others.length) table.querySelector(".remark").textContent = `when ${inWords(selects.slice(1))}`;
    [...table.tBodies[0].rows].forEach((row, place) => {
      const reading = readingAt([place, ...others]);
      row.classList.toggle("chosen", place === chosen);
      row.querySelectorAll("td").forEach((cell, column) => {
        cell.textContent = typeof reading === "string" ? "–" : reading[0][column];
      });
    });
  }

  function fill(panel, selects, data) {
    const cellAt = (places) => places.reduce((cell, place, control) => cell * selects[control].length + place, 0);
    const readingAt = (places) => data.readings[data.cells[cellAt(places)]];
    const reading = readingAt(selects.map((select) => select.selectedIndex));
    const failed = typeof reading === "string";
    panel.querySelector(".setting").textContent = `When ${inWords(selects)}:`;
    Object.assign(panel.querySelector(".unsolved"), { textContent: failed ? reading : "", hidden: !failed });
    panel.querySelectorAll(".answer").forEach((answer) => {
      answer.hidden = failed;
    });
    for (const table of panel.querySelectorAll(".overview")) fillOverview(table, selects, readingAt);
    if (failed) return;
    const [line, tables] = reading;
    panel.querySelectorAll(".result dd").forEach((value, column) => {
      value.textContent = line[column];
    });
    panel.querySelectorAll(".chart").forEach((chart, field) => {
      fillChart(chart, data.tables[tables[field]], data.columns);
    });
  }

  // A browser may refuse storage. Then it is left to restore the menus as it does those of any form.
  function remember(key, selects) {
    try {
      sessionStorage.setItem(key, JSON.stringify(selects.map((select) => [select.name, select.value])));
    } catch {
      /* nothing is kept */
    }
  }

  function recall(key, selects) {
    try {
      const kept = new Map(JSON.parse(sessionStorage.getItem(key)));
      for (const select of selects) {
        if ([...select.options].some((option) => option.value === kept.get(select.name)))
          select.value = kept.get(select.name);
      }
    } catch {
      /* nothing was kept */
    }
  }

  function connect(controls) {
    const panel = controls.parentElement;
    const selects = [...controls.querySelectorAll("select")];
    const key = `${location.pathname}#${panel.dataset.rule}`;
    let data = null;

    async function follow() {
      panel.setAttribute("aria-busy", "true");
      data ??= unpacked(panel.querySelector("script").textContent);
      fill(panel, selects, await data);
      panel.removeAttribute("aria-busy");
    }

    function restore() {
      recall(key, selects);
      if (data || selects.some((select) => !select.selectedOptions[0].defaultSelected)) follow();
    }

    controls.addEventListener("change", () => {
      remember(key, selects);
      follow();
    });
    for (const event of ["pageshow", "popstate"]) addEventListener(event, () => setTimeout(restore));
    restore();
    controls.hidden = false;
    panel.classList.add("live");
  }

  if ("DecompressionStream" in window) document.querySelectorAll(".panel .controls").forEach(connect);
})();
