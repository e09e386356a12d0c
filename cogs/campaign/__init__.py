from cogs.campaign.commands import CampaignCog

COG = CampaignCog
