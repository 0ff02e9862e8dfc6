"""The `steps` directive: a figure that stays in view, and gains a stage with each step's text."""

from softmax_nb.edition.steps import steps_of
from softmax_nb.live import Scene, palette
from softmax_nb.live.markup import panels_html, phone_height
from softmax_nb.live.node import svg_pictures

from .figures import ShowFigure
from .markup import MARKUP, Nodes, html

# css/steps.css and web/src/live/steps.js read these attributes. KaTeX keeps them only on what is
# seen, so a number is also set in sans serif, by which the script finds it in the spoken formula.
FORMS = {
    "part": '<span data-part="{name}" data-color="{found}" tabindex="0">{words}</span>',
    "value": '<span data-value="{name}">{found}</span>',
    "TeX minus": "--",  # KaTeX's text has no minus sign, and MathJax would print both hyphens
    "TeX per cent": r"\%",
    "TeX part": r"\htmlData{{part={name},color={found}}}",
    "TeX value": r"{{\htmlData{{value={name}}}{{\textsf{{{found}}}}}}}",
}
# A still is a file of its own, fetched only for print or by a browser with no script.
STANDALONE = """<svg xmlns="http://www.w3.org/2000/svg" style="color-scheme:light dark;\
font-family:system-ui,sans-serif;stroke-linecap:round;stroke-linejoin:round;white-space:pre" """
STYLE = f"<style>{palette.CSS}</style>"


class Steps(ShowFigure):
    has_content = True

    def run(self) -> Nodes:
        id = self.arguments[0]
        steps = list(steps_of(id, "\n".join(self.content)))
        height = phone_height(steps[0].figure.first_scene)
        found = [
            html(f'<div class="steps" style="--height:{height}">'),
            self.figure_node(stage=0),
            html('<div class="step-texts">'),
        ]
        self.env.temp_data[id] = "shown"
        for number, step in enumerate(steps):
            # Each member of a list of controls, such as z.0, takes its own room.
            count = sum(key.split(".")[0] in step.stage.controls for key in step.figure.controls)
            panels = self.still(step.figure.first_scene, f"{id}-{number + 1}")
            text = step.written(FORMS)
            found += self.parsed(MARKUP.step(id, number, step.stage, count, panels, text))
        return [*found, html("</div></div>")]

    def still(self, scene: Scene, name: str) -> str:
        """The pictures of one stage."""
        images = []
        for number, svg in enumerate(svg_pictures(scene)):
            svg = STANDALONE + svg.removeprefix("<svg").replace(">", f">{STYLE}", 1)
            file = self.add_file(f"{name}-{number}.*.svg", svg)
            width, height = scene.panels[number].size
            size = f'width="{width}" height="{height}"'
            images.append(f'<img src="../{file}" {size} loading="lazy" alt>')
        return panels_html(scene, images)
