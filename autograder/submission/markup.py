"""What people wrote, as HTML that is safe in any page: it runs nothing and fetches nothing.

Markdown is rendered and maths becomes MathML, but HTML in the text is shown as it was typed.
"""

import re
from base64 import b64decode
from contextlib import suppress
from html import escape, unescape
from typing import Any
from xml.etree import ElementTree

import nh3
from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from autograder.submission.documents import picture_uri

MAX_FORMULA = 5_000  # characters; a longer one is shown as it was typed
MAX_RENDERED = 50_000  # characters, without the pictures; so is a longer text

_PICTURE = re.compile(r"data:image/[\w.+-]+;base64,([A-Za-z0-9+/=]*)")
# Jupyter's users write this tag to set a pasted picture's width.
_IMG_TAG = re.compile(r"""<img\s[^<>]{0,200}?src=["']?(picture:\d+)[^<>]{0,200}>""")
_MACRO = re.compile(r"\\(def|(re)?new(command|environment))")  # these can expand without bound
_MATHML_TAGS = """math menclose merror mfrac mi mn mo mover mpadded mphantom mroot mrow mspace msqrt
    mstyle msub msubsup msup mtable mtd mtext mtr munder munderover"""
_MATHML_ATTRIBUTES = """accent columnalign display displaystyle fence form linethickness mathvariant
    movablelimits notation stretchy"""
_MATHML = nh3.Cleaner(
    tags=set(_MATHML_TAGS.split()), attributes={"*": set(_MATHML_ATTRIBUTES.split())}
)


def render(text: str, keep_line_breaks: bool = True) -> Markup:
    pictures: dict[str, str] = {}

    def set_aside(match: re.Match[str]) -> str:  # the parser would crawl through its base64
        name = f"picture:{len(pictures)}"
        pictures[name] = match[1]
        return name

    text = _IMG_TAG.sub(r"![](\1)", _PICTURE.sub(set_aside, text))
    env = {"pictures": pictures, "keep_line_breaks": keep_line_breaks}
    if len(text) > MAX_RENDERED:
        images = "".join(f"![]({name})" for name in pictures)
        shown = Markup(_MARKDOWN.render(images, env))
        return Markup('<pre style="white-space:pre-wrap">{}</pre>{}').format(text, shown)
    return Markup(_MARKDOWN.render(text, env))


def without_pictures(text: str) -> str:
    return _PICTURE.sub("picture", text)


def _mathml(latex: str, is_block: bool) -> str:
    if len(latex) <= MAX_FORMULA and not _MACRO.search(latex):
        with suppress(Exception):  # the converter has no common class for what it cannot read
            formula = convert_to_element(latex, display="block" if is_block else "inline")
            # Its own serializer leaves `\text{<b>}` unescaped.
            for element in formula.iter():
                element.text = unescape(element.text or "")
            return _MATHML.clean(ElementTree.tostring(formula, "unicode"))
    return f"<code>{escape(latex)}</code>"


def _formula(renderer: Any, tokens: Any, at: int, options: Any, env: Any) -> str:
    return _mathml(tokens[at].content, is_block=tokens[at].type != "math_inline")


def _image(renderer: Any, tokens: Any, at: int, options: Any, env: Any) -> str:
    source, caption = tokens[at].attrs["src"], escape(tokens[at].content)
    if source not in env["pictures"]:
        return f'<em title="{escape(source)}">[picture: {caption}]</em>'
    with suppress(ValueError):
        if uri := picture_uri(b64decode(env["pictures"][source])):
            return f'<img src="{uri}" alt="{caption}" style="max-width:100%">'
    return f"<em>[A picture that cannot be shown: {caption}]</em>"


def _link(renderer: Any, tokens: Any, at: int, options: Any, env: Any) -> str:
    address = tokens[at].attrs["href"]
    if not address.startswith(("https://", "http://")):
        return f'<a title="{escape(address)}">'
    return f'<a href="{escape(address)}" target="_blank" rel="noopener noreferrer">'


def _line_break(renderer: Any, tokens: Any, at: int, options: Any, env: Any) -> str:
    return "<br>" if env["keep_line_breaks"] else "\n"


_MARKDOWN = MarkdownIt("js-default", {"html": False})
_MARKDOWN.use(dollarmath_plugin, double_inline=True, allow_labels=False).use(amsmath_plugin)
_MARKDOWN.add_render_rule("softbreak", _line_break)
_MARKDOWN.add_render_rule("image", _image)
_MARKDOWN.add_render_rule("link_open", _link)
for _kind in ("math_inline", "math_inline_double", "math_block", "amsmath"):
    _MARKDOWN.add_render_rule(_kind, _formula)
