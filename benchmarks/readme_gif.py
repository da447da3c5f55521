"""Makes docs/images/ludovec.gif from the bundled clips: ./run bench readme_gif"""

import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CLIPS = [ROOT / "data/clips" / name for name in ("space_invaders.mkv", "centipede.mkv")]
GIF = ROOT / "docs/images/ludovec.gif"
MOST_BYTES = 1_000_000
# With one palette for all frames, each frame need only store what changed.
ONE_PALETTE = "split[a][b];[a]palettegen=max_colors=64[p];[b][p]paletteuse=dither=none"


def main() -> None:
    GIF.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        film = Path(scratch) / "film.mkv"
        subprocess.run([ROOT / "build/release/bench_readme_gif", *CLIPS, film], check=True)
        subprocess.run(
            ["ffmpeg", "-v", "error", "-y", "-i", film, "-vf", ONE_PALETTE, GIF], check=True
        )
    size = GIF.stat().st_size
    print(f"{GIF.relative_to(ROOT)}: {size:,} bytes")
    if size > MOST_BYTES:
        sys.exit(f"that is more than {MOST_BYTES:,}")


if __name__ == "__main__":
    main()
