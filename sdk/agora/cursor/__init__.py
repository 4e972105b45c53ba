"""Reading a seat's inbox, and acking no further than it has been shown."""

from agora.cursor._cursor import FIRST_PAGE_ROWS, Cursor
from agora.cursor._page import Gap, Page

__all__ = ["FIRST_PAGE_ROWS", "Cursor", "Gap", "Page"]
