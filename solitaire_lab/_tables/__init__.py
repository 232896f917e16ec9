"""Delimited text and workbooks, for decks and for a class's results alike.

`decoding` turns a file into text, and a workbook's sheets (`workbooks`) into tab-separated text.
`rows` cuts text into cells. `spreadsheet` writes CSV.
"""
