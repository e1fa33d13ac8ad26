"""What opens over the board of any box: sheets, covered pages and questions."""
