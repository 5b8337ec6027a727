"""The Markdown extension: blocks that run, values in prose, math, labs and exercises. Any mistake stops the build."""

from lsqsite.literate.extension import LiterateExtension

makeExtension = LiterateExtension  # The name that Python-Markdown looks for.

__all__ = ["LiterateExtension", "makeExtension"]
