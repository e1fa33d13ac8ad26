"""Asks a host for the Wi-Fi network, and shows the page to print. The password lives only in this form."""

from dataclasses import dataclass, field

from companion.ui import files, kit, theme
from companion.ui.learning import printed_page
from companion.ui.learning.printed_page import Code
from companion.ui.learning.wifi import Network, typed_network
from companion.ui.people import invite
from companion.ui.screens import screens_of
from companion.ui.ui import Panel, Ui


def _show(ui: Ui, network: Network | None = None) -> None:
    t, sight, teach = ui.t, ui.sight, screens_of(ui).lesson
    if teach is None:
        return
    codes = [Code(network.code, t("teach.wifi"), network.name)] if network else []
    if not ui.addresses.one_device:
        link = invite.join_link(ui)
        codes.append(Code(link, t("teach.join", code=sight.code), link.partition("://")[2]))
    rulings = ui.house.rulings_of(sight.game)
    files.show_page(ui, printed_page.html(t, sight.game, teach(ui), rulings, codes))


@dataclass(eq=False)
class _Form:
    name: kit.Field = field(default_factory=kit.Field, repr=False)
    password: kit.Field = field(default_factory=kit.Field, repr=False)

    def __call__(self, ui: Ui) -> Panel:
        t = ui.t

        def make() -> None:
            _show(ui, typed_network(self.name.value, self.password.value))
            ui.dismiss(self)

        self.name.submit = self.password.submit = make
        body = [
            kit.text(t("teach.wifi_detail"), theme.LABEL),
            kit.text_field(self.name, t("teach.wifi_name")),
            kit.text_field(self.password, t("teach.wifi_password")),
            kit.button(t("teach.make_page"), make, tone="primary", key="make-page"),
            kit.hint(t("teach.wifi_kept")),
            kit.hint(t("teach.code_lasts")),
        ]
        return Panel(t("teach.print_title"), body, page=True)


def start(ui: Ui) -> None:
    if ui.sight.actor.host and not ui.addresses.one_device:
        ui.open(_Form())
    else:
        _show(ui)
