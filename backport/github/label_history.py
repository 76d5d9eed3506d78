"""Who added the labels of many pull requests, which REST tells only one at a time."""

from collections.abc import Sequence

from backport.github.payloads import login
from backport.github.transport import Purpose, Transport
from backport.model.pulls import LabelEvent, PullRequest

_BATCH = 100
_QUERY = """
query($ids: [ID!]!) {
  nodes(ids: $ids) {
    __typename
    ... on PullRequest {
      timelineItems(itemTypes: [LABELED_EVENT], last: 100) {
        nodes {
          __typename
          ... on LabeledEvent { createdAt actor { __typename login } label { name } }
        }
      }
    }
  }
}"""


def labels_added(api: Transport, pulls: Sequence[PullRequest]) -> dict[int, list[LabelEvent]]:
    """The last hundred additions to each, oldest first."""
    purpose, events = Purpose("read label history", "pull-requests: read"), {}
    for start in range(0, len(pulls), _BATCH):
        batch = pulls[start : start + _BATCH]
        answer = api.graphql(_QUERY, {"ids": [pull.node_id for pull in batch]}, purpose)
        for pull, node in zip(batch, answer["nodes"], strict=True):
            events[pull.number] = [
                LabelEvent(item["label"]["name"], login(item["actor"]), True, item["createdAt"])
                for item in node["timelineItems"]["nodes"]
            ]
    return events
