"""A package, so that the browser and the servers stop as soon as these tests are done."""
