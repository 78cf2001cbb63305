"""The read side: pools, Active Cards and session logs, as one viewer may see them."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from projections.api import CampaignView, keep_current

__all__ = ["CampaignView", "keep_current"]


def __getattr__(name: str) -> Any:
    # Imported on first use, so that a command loads only the part that it needs.
    if name in __all__:
        from projections import api

        return getattr(api, name)
    raise AttributeError(name)
