import sys
from pathlib import Path

# The build scripts are not installed with the product.
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "models" / "parser"))
