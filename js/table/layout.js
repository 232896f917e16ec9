// Where the piles go. Cards shrink and the row wraps, so that the table never changes size.

function grid(card, width, count) {
  const across = card * 1.16;
  const columns = Math.max(1, Math.floor(width / across));
  const band = Math.max(15, card * 0.27); // above each card, for the bracket
  return {
    card,
    across,
    columns,
    band,
    down: card * 1.45 + band,
    rows: Math.ceil(count / columns),
  };
}

// The largest of a few card sizes at which `count` piles fit.
export function fit(width, height, count) {
  let size = grid(Math.min(width / 1.16 / (width < 560 ? 4.01 : 7.01), height / 1.9), width, count);
  while (size.rows * size.down > height && size.card > 9) {
    size = grid(width / 1.16 / (size.columns + Math.ceil(size.columns / 6) + 0.01), width, count);
  }
  const { card, across, columns, band, down, rows } = size;
  const left = (width - Math.min(columns, count) * across + across - card) / 2;
  const top = (height - rows * down) / 2 + band;
  const place = (pile) => ({
    x: left + (pile % columns) * across,
    y: top + Math.floor(pile / columns) * down,
    card,
  });
  return { ...size, width, place };
}
