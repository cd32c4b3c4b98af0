"""Do a model's lists cross languages? Twelve subjects, each titled in English and otherwise in another language.

python -m tests.benchmarks.bilingual [MODEL]

The titles are model-written, and each pair shares no word.
"""

import sys

from tests.support.corpora import NO_MODEL, Shown, paper

PAIRS = [
    ("Why honey bee colonies die in winter", "es", "Mortalidad invernal de las abejas melíferas"),
    ("Earthquake damage to old brick buildings", "tr", "Tarihi yığma yapıların depremde gördüğü hasar"),
    ("Teaching children to read", "fr", "L'apprentissage de la lecture à l'école primaire"),
    ("Joblessness among young adults", "de", "Jugendarbeitslosigkeit und ihre Ursachen"),
    ("Plastic waste in the ocean", "pt", "Poluição marinha por lixo descartável"),
    ("Wildfires in a drying climate", "es", "Incendios forestales y sequía"),
    ("Heart attacks in elderly women", "tr", "Yaşlı kadınlarda kalp krizi riski"),
    ("Women's right to vote", "fr", "L'histoire du suffrage féminin"),
    ("Storing wind power in batteries", "de", "Stromspeicher für erneuerbare Energien"),
    ("Melting mountain glaciers", "ru", "Таяние ледников Кавказа"),
    ("Raising rice yields with fertiliser", "zh", "施肥对水稻产量的作用"),
    ("Sleep loss and memory", "fi", "Unenpuutteen vaikutus muistiin"),
]


def main(model="auto"):
    papers = [paper(f"{n}-en", title, language="en") for n, (title, _, _) in enumerate(PAIRS)]
    papers += [paper(f"{n}-{language}", title, language=language) for n, (_, language, title) in enumerate(PAIRS)]
    shown = Shown(papers, signals=(*NO_MODEL, "embeddings"), model=model)
    found = [name for name in shown.names if [other.split("-")[0] for other in shown[name][:1]] == [name.split("-")[0]]]
    print(f"{len(found)} of {len(papers)} lists begin with the same subject in the other language")


if __name__ == "__main__":
    main(*sys.argv[1:])
