//! A terminal's screen as SVG, for the README.

use vt100::{Color, Screen};

const PAPER: &str = "#1e2127";
const INK: &str = "#d7dae0";
const PALETTE: [&str; 8] =
    ["#7f848e", "#f0717a", "#98c379", "#e5c07b", "#61afef", "#c678dd", "#56b6c2", INK];
const CELL: (u16, u16) = (9, 18);

pub(crate) fn svg(screen: &Screen) -> String {
    let (rows, cols) = (screen.cursor_position().0 + 1, screen.size().1.get());
    let (width, height) = (cols * CELL.0 + 20, rows * CELL.1 + 20);
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" font-family=\"monospace\" font-size=\"15\">\n\
         <rect width=\"100%\" height=\"100%\" rx=\"6\" fill=\"{PAPER}\"/>\n"
    );
    for row in 0..rows {
        let cells: Vec<_> =
            (0..cols).filter_map(|col| Some((10 + col * CELL.0, screen.cell(row, col)?))).collect();
        let look = |cell: &vt100::Cell| {
            (cell.fgcolor(), cell.bold(), cell.dim(), cell.inverse(), cell.contents() == "█")
        };
        for run in cells.chunk_by(|(_, a), (_, b)| look(a) == look(b)) {
            let (colour, is_bold, is_dim, is_inverse, is_block) = look(run[0].1);
            let colour = match colour {
                Color::Idx(index) => PALETTE[usize::from(index % 8)],
                _ if is_dim => PALETTE[0],
                _ => INK,
            };
            let top = 10 + row * CELL.1;
            if is_inverse || is_block {
                let width = run.len() as u16 * CELL.0;
                svg += &format!(
                    "<rect x=\"{}\" y=\"{top}\" width=\"{width}\" height=\"{}\" fill=\"{colour}\"/>\n",
                    run[0].0, CELL.1
                );
            }
            let inked =
                run.iter().filter(|(_, cell)| !is_block && !cell.contents().trim().is_empty());
            let (places, text): (Vec<String>, String) =
                inked.map(|(x, cell)| (x.to_string(), cell.contents())).unzip();
            if !text.is_empty() {
                let (fill, weight) = (
                    if is_inverse { PAPER } else { colour },
                    if is_bold { "bold" } else { "normal" },
                );
                let text = text.replace('&', "&amp;").replace('<', "&lt;");
                svg += &format!(
                    "<text x=\"{}\" y=\"{}\" fill=\"{fill}\" font-weight=\"{weight}\">{text}</text>\n",
                    places.join(" "),
                    top + 14
                );
            }
        }
    }
    svg + "</svg>\n"
}
