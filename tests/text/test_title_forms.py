import pytest

from seealso.catalogue.paper import Paper
from seealso.catalogue.screening import screen
from seealso.text.title_forms import retracted_title

RETRACTED = """[RETRACTED] Tides
Retracted Article: Tides
RETRACTED Tides
Notice of Retraction: Tides
Tides (Retracted article. See vol. 3, pg. 9, 2020)
Tides [withdrawn]
ARTÍCULO RETRACTADO: Tides
Artigo retratado: Tides
[Article rétracté] Tides
Zurückgezogen: Tides
GERİ ÇEKİLDİ: Tides
СТАТЬЯ ОТОЗВАНА: Tides
【已撤稿】Tides"""
UNLISTED = """Retraction of: Tides
Retraction notice to “Tides”
Tides (Retraction of Vol 3, Pg 9, 2018)
Author Correction: Tides
Corrigendum to Tides and marshes
Expression of Concern: Tides
DÜZELTME: Gelgitler
Fe de erratas: Mareas
Correção: Marés
Rectificatif : Marées
Berichtigung zu: Gezeiten
Errata corrige
Oikaisu: Vuorovesi
Исправление к статье «Приливы»
更正：潮汐
关于《潮汐》一文的更正
Full Issue PDF
Vol. 3, No. 2 (2018): Full Issue
Número completo
Cilt 3 Sayı 2 Tam Sayı
Gesamtausgabe
Весь выпуск
Introduction
Introduction to Volume 3
Table of Contents, Vol. 3
İçindekiler"""
WORKS = """Introduction to Number Theory
Introduction to Volume Rendering
Introduction to 3 Manifolds
Introduction to X Windows
Correction of motion artefacts
Corrections to Newton's law
Retraction of the eyelid
Withdrawn behaviour in children
Retracted papers in medicine: a survey
Retractions: learning from error
Letter from the Birmingham jail
Düzeltme faktörlerinin hesaplanması
Corrección de errores en el aula
Actes de langage
The full issue of consent
撤资动因分析"""


def is_listable(title):
    return screen([Paper(key="k", copies=(), title=title, authors=("Ann Lee",), venue="Marshes")])[1][0]


@pytest.mark.parametrize("title", RETRACTED.splitlines())
def test_a_retracted_papers_mark_is_found_and_taken_off(title):
    assert retracted_title(title).lower() == "tides"


@pytest.mark.parametrize("title", UNLISTED.splitlines())
def test_notices_issues_and_front_matter_are_on_no_list(title):
    assert not is_listable(title)


def test_a_recurring_unsigned_title_is_hidden_unless_it_is_a_book():
    papers = [Paper(key="k", copies=(), title=kind, type=kind) for kind in ("paper", "book") for _ in range(5)]
    assert screen(papers)[1].tolist() == [False] * 5 + [True] * 5


@pytest.mark.parametrize("title", WORKS.splitlines())
def test_real_works_with_like_titles_are_listed(title):
    assert is_listable(title)
    assert retracted_title(title) is None
