"""The read side: pools, Active Cards and session logs, as one viewer may see them."""

from projections.api import CampaignView, keep_current

__all__ = ["CampaignView", "keep_current"]
