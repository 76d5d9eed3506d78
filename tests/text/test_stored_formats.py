"""What version 1 stored on GitHub, to the letter. Add to these samples; never change them."""

from backport.model.markers import Stamp, read_stamp, write_stamp
from backport.picking.message import picked_from
from backport.text import report

ID = "1" * 40
STAMP_V1 = (
    '<!-- backport:pull v1 {"source":"acme/app#41","author":"contributor",'
    '"repo":"acme/app","target":"1.x",'
    f'"kind":"clean","onto":"{ID}","head":"{ID}"}} -->'
)
REPORT_V1 = """<!-- backport:report v1 -->
### Backports

| Target | Result |
|---|---|
| `1.x` | ❌ Conflicts in 1 file. |
| `2.x` | ✅ #42 is open. |

<!-- backport:target v1 {"repo":"acme/app","target":"1.x","state":"failed","by_label":true,\
"failed":true} -->

#### `1.x`

The details.

<!-- backport:target v1 {"repo":"acme/app","target":"2.x","state":"open","branch":"b",\
"pull":42,"pending":["labels"]} -->

<!-- backport:end v1 -->"""


def test_a_backports_marker():
    stamp = Stamp("acme/app", 41, "contributor", "acme/app", "1.x", "clean", ID, ID)

    assert read_stamp(f"Text\r\n\r\n{STAMP_V1}\r\nAdded by another bot") == stamp
    assert write_stamp(stamp) == STAMP_V1


def test_a_damaged_marker_is_no_marker():
    assert read_stamp(STAMP_V1.replace(ID, "--all", 1)) is None
    assert read_stamp(STAMP_V1.replace('"kind"', "kind")) is None


def test_a_report():
    failed, opened = report.parse(REPORT_V1)

    assert (failed.target.branch, failed.by_label, failed.details) == (
        "1.x",
        True,
        "#### `1.x`\n\nThe details.",
    )
    assert (opened.pull, opened.branch, opened.pending) == (42, "b", ("labels",))
    assert report.render([opened, failed]) == REPORT_V1


def test_a_commits_trailer():
    assert picked_from(f"Fix\n\n(cherry picked from commit {ID})\nSigned-off-by: a <b>\n") == {ID}
