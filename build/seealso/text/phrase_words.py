"""Word lists that tell where a phrase ends, and whether it names a subject."""

import re
from dataclasses import dataclass

from seealso.text.words import plain_words

# They may stand within a phrase, as in "quality of life".
_JOINING = {
    "en": "of",
    "es": "de del la las los",
    "pt": "de da das do dos à ao",
    "fr": "de d du des la l",
    "it": "di del della dei delle",
    "de": "der des",
}

# A name that often follows one is a place. In Turkish, the name comes first.
_LOCATIVE = {
    "en": "in across",
    "es": "en ciudad provincia región estado departamento municipio",
    "pt": "em no na cidade município região estado",
    "fr": "en au aux à canton ville",
    "it": "in a",
    "de": "in",
    "tr": "de da te ta deki daki teki taki ili ilinde ilçesi",
}

# Verbs, adverbs and the like that the lists of stop words lack. They are no part of a phrase.
_FUNCTION = {
    "en": """achieve achieved achieves affect affects allow allows applied associated called cent compared comparing
        developed developing enable enables enhance enhances enhancing existing explore explores exploring improve
        improved improves improving increase increased increases lead leads leveraging make makes making need offer
        offers outperform outperforms predict predicts provide provides reduce reduces remain remains require requires
        rethinking reveal reveals revisited revisiting shape shapes suggest suggests versus""",
    "es": """acerca asociada asociadas asociado asociados atendidas atendidos basada basado ciento frente mediante
        relacionada relacionadas relacionado relacionados sometidos través utilizando versus""",
    "pt": """acerca após associada associadas associado associados atendidas atendidos baseada baseado cento frente
        partir relacionada relacionadas relacionado relacionados submetidas submetidos utilizando versus""",
    "fr": "apprendre autour chez comprendre construire devenir face faire mieux penser réussir travers vivre",
    "tr": """ait alan almaktadır alınan amacıyla arasında arasındaki bağlı bazı bulunan dair daki dan dayalı deki den dr
        eden edilen edilmiştir elde ele farklı gelen ilgili ilişkin in karşı meydana midir mıdır na nda ndaki nde ndeki
        ne nin nun nün nın olan olarak ortaya prof sahip söz ta taki tan tarafından te teki ten un ün üzerindeki ya
        yapan yapılan yaşayan ye yer yi yu yü yı ın""",
}

# They can be part of a subject, as in "social work", but make none alone or with each other.
_GENERAL = {
    "en": """ability academic accuracy action activity adult age agent algorithm analysis application area association
        attitude behavior behavioral behaviour benchmark big challenge change characteristic city class community
        complex computer concept condition consumption content context control country crisis cross data dataset deep
        design detection development difference discourse dynamics early effective efficiency efficient end error
        estimation evaluation event evidence experience experiment face factor feature field fire first form framework
        free function future generation global goal goods group high higher home human implication improvement index
        individual influence information insight interaction interest international key knowledge large learning length
        level life limit line local long low man management measure mechanism member men model modeling motivation multi
        national natural need net network non number object old older open order outcome page parameter part participant
        patient pattern people performance place point potential practice prediction process program project property
        public quality question rate real region relation relationship representation resource response right risk
        sample scale science score second sector self set setting shared side site size small social society solution
        source space state strategy structure support survey system task technique term test text theory thought time
        tool training transfer treatment type understanding use user value variable web work world year young zero""",
    "es": """acción actividad actual adulto agudo alto análisis año aplicación asociación atención área bajo base
        calidad cambio campo caracterización característica casuística centro ciudad clínica comportamiento comunidad
        concepto condición conocimiento construcción contexto control correlación crónico datos departamento desafío
        desarrollo descripción determinación diagnóstico diferente diseño distribución dosis edad eficacia enfermedad
        escala especie estado estimación estrategia estructura evolución factor forma frecuencia función fundamento
        general grupo historia hombre hospital humano identificación impacto importancia incidencia influencia
        información instituto internacional índice lista manejo mayor medio modelo mujer mundo municipio nacional niño
        nivel norte paciente país papel parte perfil período persona perspectiva población poder práctica preliminar
        presencia prevalencia primer problema proceso producción programa provincia prueba público región registro
        relación respuesta retrospectivo riesgo salud seguimiento servicio siglo sistema situación síndrome social sur
        teoría técnica tiempo tipo trabajo tratamiento unidad universidad universitario utilidad valor variación vida
        zona""",
    "pt": """ação adulto agudo alteração alto ano aplicação associação atenção atividade área baixo base brasileiro
        campo caracterização característica centro cidade clínica comportamento comunidade conceito condição
        conhecimento construção contexto controle criança crônico dados desafio descrição desempenho desenvolvimento
        determinação diagnóstico diferença diferente distribuição doença eficácia emprego escala espécie estado
        estatística estratégia estrutura evolução fator fatores forma função fundamento grupo história homem hospital
        humano idade identificação impacto importância indivíduo influência informação interior índice meio modelo
        mulher mundo município nacional níveis nível nordeste norte observação observações ocorrência paciente país
        papel parte percepção perfil período perspectiva pessoa poder população portador prática preliminar presença
        prevalência primeiro problema processo produção programa público qualidade questão região registro relação
        resposta risco saúde serviço século sistema situação síndrome social sudeste sul tempo teoria teste técnica tipo
        trabalho tratamento unidade universitário utilização valor variação vida""",
    "fr": """actes action activité an année application art aspect auteur base cahier clé collection colloque concept
        conférence congrès contemporain cours cycle début développement dictionnaire discours document enfant exercice
        édition élément état fiche fin fondement forme général grand guide histoire homme idée international jour lieu
        livre manuel mécanisme méthodologie moderne modèle moitié monde national niveau notion oeuvre outil ouvrage
        parole partie pays personne petit pratique premier précis principe problème projet public publication recueil
        regard relation récit roman saison science sens siècle simple social société suisse sujet système technique
        temps texte théorie tome traité travail usage valeur vie vol volume œuvre""",
    "de": """allgemein bedeutung daten einfluss entwicklung frage geschichte grundlagen handbuch jahr jahrhundert
        kommentar leben mensch modell praxis problem prozess rolle system teil theorie welt zeit""",
    "it": """anno dati effetto modello mondo parte pratica problema processo ruolo secolo sistema storia tempo teoria
        vita""",
    "tr": """alt ana anlam anlamlı anlayış başarı bilgi birey boyut bölge büyük değer değişken ders dönem durum dünya
        düzey eser etki faaliyet faktör fakülte fark farklılık gelişim genel görüş grup hasta içerik ilişki insan kavram
        kişi kontrol konu kullanım merkez metin model nicel nitel olumlu oran orta öğrenci ölçek önem önemli örnek
        özellik puan rol sistem sonra sorun sosyal süreç sınıf temel toplam tür türk unsur uygulama ülke üniversite veri
        yaklaşım yapı yaş yeni yerel yüksek yüzyıl yıl zaman""",
    "zh": """中国 我国 发展 技术 系统 设计 实现 作用 效果 临床 观察 治疗 患者 对策 现状 模型 模式 特征 特性 性能
        结构 因素 关系 评价 实验 试验 工艺 建设 管理 控制 优化 构建 实践 理论 机制 策略 过程 条件 变化 比较 意义
        价值 体系 工作 环境 质量 检测 测定 计算 制备 表达 处理 能力 水平 地区 结果 数据 相关 视角 创新 改革 工程
        生产 开发 调查 体会 措施 报告 疗效 特点 规律 功能 含量 参数 综合 提高 新型 启示 路径 背景 时代 问题 研究
        分析 方法 应用 影响 原因 基础 传统 理念 框架 文献 趋势 发展趋势 实证 方案 方式 途径 效率 效应 机理 类型 指标
        现象 状态 状况 经验 目标 内容 领域 行业 区域 信息 资源 项目 中心 标准 原理 因子 单元 装置 设备 材料 平台
        算法 时期 差异 对象 方面 大鼠 小鼠 经济 文化 社会 产业 企业 历史 思想 战略 视域 数值 时间 利用 元素 一体化
        稳定性 国家 政策 制度 市场 科学 现代""",
}

# Without accents. A corpus shows most of its places by how it uses them, but not those that are only keywords.
PLACES = frozenset(
    """africa afrika afrique alemanha alemania allemagne almanya america americas amerika amerique anadolu angleterre
    argentina argentine asia asie australia australie avrupa belgique belgium bolivia brasil brazil bresil britain
    canada chile chili china chine colombia colombie cuba deutschland ecuador egypt egypte england espagne espana
    espanha europa europe franca france francia fransa germany grece greece india inde indonesia iran israel italia
    italie italy japan japon kenya korea maroc mexico mexique netherlands nigeria pakistan paraguay peru poland
    portugal russia russie rusya schweiz spain suisse sweden switzerland turkey turkiye turquie uk ukraine uruguay usa
    venezuela""".split()  # noqa: SIM905
)

# Endings of verbs and adverbs.
_VERB = {
    "en": r"(al|ous|ive|ent|ant|ful|ing|ate|ed)ly",
    "es": r"..mente",
    "pt": r"..mente",
    "tr": r"m[ıiuü]ş(t[ıiuü]r)?|m[ae]kt[ae](d[ıi]r)?|.[dt][ıiuü]r|[ae]r[ae]k|[dt][ıiuü]ğ[ıiuü]|[ıiuü][ln]d[ıiuü]"
    r"|[ıiuü]l[ae]n|[ae]y[ae]n",
}
# Endings of words that are no subject alone: adjectives, participles, and nouns whose case does the work of "of".
_DEPENDENT = {
    "en": r"[^e]ed|ous|ful|less|[ai]ble|ical|ier",
    "es": r"[^nt]ic[oa]s?|[ai]d[oa]s?|[ai]les|ial|nal|iv[oa]s?|an[oa]s?|os[oa]s?",
    "pt": r"[^nt]ic[oa]s?|[ai]d[oa]s?|ais|ial|nal|iv[oa]s?|an[oa]s?|os[oa]s?",
    "fr": r"ée?s|[ae]ux|ales?|el(le)?s?|i(f|ve)s?",
    "tr": r"n[ıiuü]n|l[ae]r[ıi]n"
    r"|(n|l[ae]r)(d[ae](n|ki)?|[ae])|d[ae]ki|l[ae]r[ıi]|m[ae]s[ıi]|(l[ae]r|[sğ])[ıiuü]n[ıiuüae]",
}


@dataclass(frozen=True)
class PhraseWords:
    """One language's lists, in lower case."""

    joining: frozenset[str]
    locative: frozenset[str]
    function: frozenset[str]
    general: frozenset[str]
    verb: re.Pattern[str]
    dependent: re.Pattern[str]


def phrase_words(language: str) -> PhraseWords:
    joining, locative, function, general = (
        frozenset(lists.get(language, "").split()) for lists in (_JOINING, _LOCATIVE, _FUNCTION, _GENERAL)
    )
    verb, dependent = (re.compile(f"..+(?:{endings.get(language, '(?!)')})") for endings in (_VERB, _DEPENDENT))
    return PhraseWords(joining, locative, function | plain_words(language), general, verb, dependent)
