"""The board on a laptop, TV or tablet: large tiles with slots that fill, round a middle that all can read."""
