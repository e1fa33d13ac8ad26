import re

import opencc
import pytest

from companion.games.registry import PACKS
from companion.seeding import SEEDS
from companion.text import Text, catalogue, language_for, traditional
from rules.core.model import Words

HANT = Text("zh-Hant")


@pytest.mark.parametrize(
    ("locales", "language"),
    [
        *(
            (each, "zh-Hant")
            for each in ("zh-TW", "zh-HK,zh;q=0.9", "zh_MO", "zh-Hant-US", "ZH-hant", "yue-HK")
        ),
        *((each, "zh") for each in ("zh", "zh-CN,zh-TW;q=0.8", "zh-SG", "zh-Hans-HK", "*", "")),
        *((each, "en") for each in ("en-HK,zh-HK", "ja", "zhuang", "tw")),
    ],
)
def test_the_language_follows_the_phones_first_locale(locales, language):
    assert language_for(locales) == language


@pytest.mark.parametrize(
    "pair",
    [
        "风声再临 風聲再臨",
        "风声·谍战篇 風聲·諜戰篇",
        "神灵战歌 神靈戰歌",
        "潜伏战线 潛伏戰線",
        "军情处 軍情處",
        "打酱油的 打醬油的",
        "烧毁 燒毀",
        "文本 文本",
        "公开文本 公開文本",
        "机密文件 機密文件",
        "调虎离山 調虎離山",
        "真伪莫辨 真偽莫辨",
        "截获 截獲",
        "识破 識破",
        "调包 調包",
        "仆从 僕從",
        "二出牌 二出牌",
        "每局限一次 每局限一次",
        "数据文件夹是只读的 資料夾是唯讀的",
        "白昆山 白昆山",
        "最多只能 最多只能",
        "笔记本里的 筆記本裡的",
        "该干什么 該幹什麼",
        "干扰 干擾",
        "复制 複製",
        "恢复 恢復",
        "以牌面为准 以牌面為準",
        "选“添加到主屏幕” 選「加入主畫面」",
        "房主屏幕 房主螢幕",
        "扫屏幕上的二维码 掃螢幕上的QR\u00a0碼",
    ],
)
def test_the_games_terms(pair):
    simplified, expected = pair.split(" ")
    assert traditional(simplified) == expected


def names_in(value):
    if isinstance(value, dict):
        if isinstance(name := value.get("name"), tuple):
            yield name[0]
        value = list(value.values())
    if isinstance(value, list | tuple):
        for each in value:
            yield from names_in(each)


@pytest.mark.parametrize("game", PACKS)
def test_nothing_printed_on_a_card_is_renamed(game):
    back = opencc.OpenCC("tw2s").convert
    names = set(names_in(PACKS[game].printed_box().model_dump()))
    assert len(names) > 5
    assert {name: traditional(name) for name in names if back(traditional(name)) != back(name)} == {}


def test_no_measure_word_is_lost_to_the_correction_for_only():
    counted = [f"{number}只" for number in "一两几每"]
    assert [key for key, words in catalogue().items() if any(each in words.zh for each in counted)] == []


@pytest.mark.slow
def test_no_character_takes_a_reading_that_these_games_never_mean():
    """Each is what OpenCC may make of a character with several readings, such as 髮 of 发 or 麵 of 面."""
    misread = re.compile("[髮乾麵隻臺檯颱纔迴齣錶侷燬崑傢閤瞭嚮彆闇噹釦鍾鬱里]|[^皇王]后")
    shown = (
        each
        for each in SEEDS.rglob("*.toml")
        if each.stem not in ("asks", "words", "sentences", "traditional")
    )
    lines = (line for path in shown for line in path.read_text(encoding="utf-8").splitlines())
    assert [line for line in map(traditional, lines) if misread.search(line)] == []


def test_a_tables_own_words_stay_as_they_were_typed():
    typed = "臺上的一隻貓把文件发给了干员"
    assert HANT.of(Words(typed, typed)) == typed


def test_a_players_name_stays_as_it_was_typed():
    assert HANT("loan.title", name="云里雾里").count("云里雾里") == 1
    assert HANT.of(Words("云里雾里", "")) == "雲裡霧裡"
