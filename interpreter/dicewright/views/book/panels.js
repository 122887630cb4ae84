// Shows the odds that were worked out for the chosen values. It does no arithmetic on chances, and sets only text.
"use strict";

function fill(table, [remark, places], rows) {
  const model = table.tBodies[0].rows[0];
  table.caption.querySelector(".note").textContent = remark;
  table.tBodies[0].replaceChildren(...places.map((place) => {
    const [outcome, chance, exact, atLeast, bar] = rows[place];
    const row = model.cloneNode(true);
    [outcome, null, chance, exact, atLeast].forEach((text, column) => {
      if (text !== null && row.cells[column]) row.cells[column].textContent = text;
    });
    row.querySelector("rect").setAttribute("width", `${bar}%`);
    return row;
  }));
}

function connect(controls) {
  const odds = controls.parentElement;
  const data = JSON.parse(odds.querySelector("script").textContent);
  const selects = [...controls.querySelectorAll("select")];
  const [setting, unsolved] = [".setting", ".unsolved"].map((selector) => odds.querySelector(selector));
  controls.addEventListener("change", () => {
    const cell = selects.reduce((place, select) => place * select.length + select.selectedIndex, 0);
    const result = data.results[data.cells[cell]];
    const failed = typeof result === "string";
    const chosen = selects.map((select) => `${select.labels[0].textContent} is ${select.value}`);
    setting.textContent = `When ${chosen.join(", ")}.`;
    unsolved.textContent = failed ? result : "";
    unsolved.hidden = !failed;
    odds.querySelectorAll(".chart").forEach((table, field) => {
      table.hidden = failed;
      if (!failed) fill(table, data.tables[result[field]], data.rows);
    });
  });
  controls.hidden = false;
}

document.querySelectorAll(".controls").forEach(connect);
