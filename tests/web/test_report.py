"""report.html in Chromium, opened from a file with no network."""

import json

from playwright.sync_api import expect


def test_report_shows_every_result_offline(page, demo):
    report = demo / "report.html"
    assert report.stat().st_size < 5_000_000
    page.context.set_offline(True)
    page.goto(report.as_uri())

    methods = json.loads((demo / "eval.json").read_text())["methods"]
    scores, spread = page.locator("#evaluation table").all()
    expect(scores).to_contain_text(f"{methods['pca']['jaccard']:.4f}")
    expect(spread.locator("tbody tr")).to_have_count(len(methods))
    for section, figures in ("evaluation", 1), ("map", 1), ("training", 2):
        expect(page.locator(f"#{section} figure > svg:visible")).to_have_count(figures)
    assert page.evaluate("[...document.images].every((image) => image.naturalWidth > 0)")

    for name in "space_invaders", "centipede":
        game = json.loads((demo / f"{name}.json").read_text())
        section = page.locator("section", has=page.get_by_role("heading", name=name))
        expect(section.locator("details tbody tr")).to_have_count(len(game["rules"]))
        player = section.locator("details", has_text="the player,")
        expect(player.locator("summary")).to_contain_text("% exact")
        player.locator("summary").press("Enter")
        expect(player.get_by_text("LEFT").first).to_be_visible()


def test_names_stay_text(page, ludovec, hostile, tmp_path):
    clip = tmp_path / "<b>bold.csv"
    rows = [f"{frame},0,{hostile},{frame},5,4,4" for frame in range(40)]
    clip.write_text("\n".join(["frame,id,class,x,y,w,h", *rows]))
    ludovec("analyze", clip, "-o", tmp_path / "out")
    page.goto((tmp_path / "out/report.html").as_uri())
    expect(page.locator("h1")).to_contain_text("<b>bold")
    expect(page.locator("summary b").first).to_have_text(hostile)
    expect(page.locator("#map")).to_contain_text(hostile)
    expect(page.locator("script, [onerror]")).to_have_count(0)
