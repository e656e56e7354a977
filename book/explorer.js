// What the interactive map's controls do. Each function gets the models and data of explorer.py.

function paint({ source, choice, columns, colours, missing, legend, bar }) {
  const values = columns[Number(choice.value)];
  const known = values.filter((value) => value !== null);
  const numeric = typeof known[0] === "number";
  let colourOf;
  bar.visible = numeric;
  legend.text = "";
  if (numeric) {
    // The extremes would leave most points one colour.
    known.sort((a, b) => a - b);
    const [low, high] = [0.02, 0.98].map((share) => known[Math.floor(share * known.length)]);
    const { palette } = bar.color_mapper;
    bar.color_mapper.setv({ low, high });
    const share = (value) => Math.min(1, Math.max(0, (value - low) / (high - low || 1)));
    colourOf = (value) => palette[Math.round(share(value) * (palette.length - 1))];
  } else {
    const kinds = [...new Set(known)];
    colourOf = (value) => colours[kinds.indexOf(value) % colours.length];
    legend.text = kinds
      .map((kind) => `<span style="color:${colourOf(kind)}">●</span>&nbsp;${new Option(kind).innerHTML}`)
      .join(" &ensp;");
  }
  const colour = values.map((value) => (value === null ? missing : colourOf(value)));
  source.data = { ...source.data, colour };
}

function find({ source, search, status }) {
  const text = search.value_input.trim();
  const { name, spellings } = source.data;
  const rows = text ? [...name.keys()] : [];
  const exact = rows.filter((row) => spellings[row].includes(text));
  source.selected.indices = exact.length
    ? exact
    : rows.filter((row) => name[row].includes(text.toLowerCase()));
  if (text && !source.selected.indices.length) status.text = "Not found";
}

function count({ source, status }) {
  status.text = `${source.selected.indices.length} selected`;
}

function save({ source, lines }) {
  const chosen = [...source.selected.indices].sort((a, b) => a - b);
  const rows = chosen.length ? [lines[0], ...chosen.map((row) => lines[row + 1])] : lines;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(["\ufeff", rows.join("\n"), "\n"], { type: "text/csv" }));
  link.download = "selection.csv";
  link.click();
}
