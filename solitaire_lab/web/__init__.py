"""What the browser shows: frames, the front end and pages. It needs no ipywidgets."""
