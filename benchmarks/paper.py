"""The paper's table and figures, from the bundled clips. Prints what docs/paper.md shows.

With `--update`, rewrites the parts of that page between `<!-- NAME -->` and `<!-- end -->`, and the
two pictures in docs/images. Needs only the built program.
"""

from __future__ import annotations

import argparse
import json
import re
import tempfile
from pathlib import Path

from program import CLIPS, ROOT, ludovec

# The paper has "roughly 100 frames" of each game. These start once play has begun in both clips.
PAPER_FRAMES = "100:200"
TITLES = {
    "paper_vae": "VAE, paper",
    "pca": "PCA",
    "nearest_euclidean": "Nearest row, Euclidean",
    "nearest_jaccard": "Nearest row, Jaccard",
    "paper_numeric_vae": "VAE, paper's first form",
    "vae": "VAE, default",
}
# Jaccard and Euclidean distance in Table 1 of Khameneh and Guzdial (2020).
PUBLISHED = {
    "paper_vae": ("0.094", "5.64"),
    "pca": ("0.229", "18.03"),
    "nearest_euclidean": ("0.201", "2.89"),
    "nearest_jaccard": ("0.139", "6.06"),
}


def method_row(name: str, scores: dict) -> str:
    def cell(key: str, scale: int, decimals: int) -> str:
        return f"{scale * scores[key]:.{decimals}f} ± {scale * scores['spread'][key]:.{decimals}f}"

    jaccard, euclidean = PUBLISHED.get(name, ("", ""))
    alike = f"{scores['alike_nearer']:.0%}" if "alike_nearer" in scores else ""
    cells = [TITLES[name], cell("jaccard", 1, 3), jaccard, cell("euclidean", 1, 2), euclidean]
    return f"| {' | '.join(cells)} | {cell('exact', 100, 0)}% | {alike} |"


def results_table(result: dict) -> str:
    lines = [
        f"{result['rows']:,} distinct rows at `--downscale {result['downscale']}`, "
        f"{result['test_rows']:,} held out; mean ± standard deviation of {result['runs']} seeds.",
        "",
        "| Method | Jaccard | Paper's | Euclidean | Paper's | Exact | Alike nearer |",
        "| --- |" + " ---: |" * 6,
    ]
    return "\n".join(lines + [method_row(name, result["methods"][name]) for name in TITLES])


def listing(*arguments: object) -> str:
    return f"```text\n{ludovec(*arguments)}```"


def make_parts(folder: Path, pictures: Path) -> dict[str, str]:
    table, model = folder / "small.csv", folder / "paper.safetensors"
    short = [*CLIPS, "--frames", PAPER_FRAMES]
    distances = pictures / "paper-distances.svg"
    small = json.loads(ludovec("eval", *short, "--seeds", 10, "--distances", distances, "--json"))
    whole = json.loads(ludovec("eval", *CLIPS, "--seeds", 3, "--json"))
    ludovec("entities", *short, "--downscale", small["downscale"], "-o", table)
    ludovec("train", table, "--preset", "paper", "-o", model)
    ludovec("map", model, table, "-o", pictures / "paper-map.svg")
    return {
        "small": results_table(small),
        "whole": results_table(whole),
        "vary": listing("vary", model, f"{table}:100", "--radius", 2),
        "blend": listing("blend", model, f"{table}:100", f"{table}:500"),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--update", action="store_true")
    update = parser.parse_args().update
    with tempfile.TemporaryDirectory() as scratch:
        parts = make_parts(Path(scratch), ROOT / "docs" / "images" if update else Path(scratch))
    print("\n\n".join(parts.values()))
    if update:
        page = ROOT / "docs" / "paper.md"
        marked = re.compile(r"<!-- (\w+) -->\n.*?<!-- end -->", re.DOTALL)
        filled = marked.sub(
            lambda m: f"<!-- {m[1]} -->\n{parts[m[1]]}\n<!-- end -->", page.read_text()
        )
        page.write_text(filled)


if __name__ == "__main__":
    main()
