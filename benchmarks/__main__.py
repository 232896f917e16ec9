import importlib
import pkgutil
import sys

import benchmarks
from solitaire_lab._common import checks

modules = pkgutil.iter_modules(benchmarks.__path__)
names = tuple(module.name for module in modules if not module.name.startswith("_"))
for name in sys.argv[1:] or names:
    print(f"\n== {checks.one_of('benchmark', name, names)}", flush=True)
    importlib.import_module(f"benchmarks.{name}").main()
