"""The website. Each file is made only when it is asked for, so an edit costs one page's work."""

from collections.abc import Sequence
from functools import partial

from coursebook.document.manuscript import Manuscript
from coursebook.outputs.site import Content, Site
from coursebook.outputs.web import assets, lookup
from coursebook.outputs.web.body import lab_files
from coursebook.outputs.web.own_files import own_files
from coursebook.outputs.web.pages import Pages, shared_page


def files(manuscripts: Sequence[Manuscript], earlier: Site) -> Site:
    """Pages link only to the languages and downloads given, so a part has no dead link."""
    site: dict[str, Content] = {**assets.files(manuscripts[0].book)}
    site["index.html"] = partial(shared_page, manuscripts, "cover.html")
    site["404.html"] = partial(shared_page, manuscripts, "404.html")
    languages = [manuscript.language for manuscript in manuscripts]
    for manuscript in manuscripts:
        site |= (linked := dict(own_files(manuscript)))
        pages = Pages(manuscript, languages, {*earlier, *linked})
        own: dict[str, Content] = {}
        for page in manuscript.pages:
            own[f"{page.stem}.html"] = partial(pages.html, page)
            own |= {picture.address: picture.file for picture in page.pictures_in("html")}
            own |= lab_files(manuscript.book, page)
        for page in (each for each in manuscript.listed if each not in manuscript.pages):
            own[f"{page.stem}.html"] = partial(pages.signpost, page)
        own["search.js"] = partial(lookup.search_index, manuscript)
        own["terms.js"] = partial(lookup.terms, manuscript)
        site |= {f"{manuscript.language}/{path}": content for path, content in own.items()}
    return site
