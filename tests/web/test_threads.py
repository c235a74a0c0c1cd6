"""Pages are made in threads. A fault here kills the process, so it runs in one of its own."""

import subprocess
import sys
from pathlib import Path

MANY_PAGES = """
import random
from concurrent.futures import ThreadPoolExecutor
from coursebook.markup.html import parse
from coursebook.outputs.web.markup import new_element, plain_text, wrap

def page(seed):
    bits = random.Random(seed).getrandbits
    tree = parse("".join(f'<p a{bits(40)}="x" id="i{bits(40)}"><b></b></p>' for _ in range(300)))
    for bold in tree.findall(".//b")[:60]:
        bold.extend(parse(f'<i b{bits(40)}="1">y</i>'))
        wrap(bold, new_element(bold, "span"))
    return plain_text(tree).count("y")

print(sum(ThreadPoolExecutor(4).map(page, range(400))))
"""


def test_many_pages_can_be_parsed_and_changed_at_once():
    root = Path(__file__).parents[2]
    assert int(subprocess.check_output([sys.executable, "-c", MANY_PAGES], cwd=root)) == 400 * 60
