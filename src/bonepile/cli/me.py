"""`bonepile me`."""

from __future__ import annotations

from typing import Annotated

from bonepile.cli import output
from bonepile.cli.help import N_
from bonepile.cli.options import Data, argument, flag
from bonepile.errors import BonepileError
from bonepile.i18n import msg

HELP = N_(
    "Be the same player as in your browser, and list your online games.\n\n"
    "Give the link that the site shows for adding a device. Given only the site's address, it "
    "asks for a code or your recovery key."
)


def me(
    link: Annotated[
        str | None, argument("LINK", N_("Leave it out to list your games at every site."))
    ] = None,
    sign_out: Annotated[
        bool, flag("--sign-out", N_("Stop being that site's player here."))
    ] = False,
    data: Data = None,
) -> None:
    from bonepile.cli.terminal.data_folder import terminal_folder
    from bonepile.cli.terminal.player_keys import PlayerKeys
    from bonepile.client.link import site_address, split_address

    keys = PlayerKeys(terminal_folder(data))
    if link is None:
        if sign_out:
            raise BonepileError(msg("--sign-out needs the site's address."))
        sites = keys.sites()
    else:
        code = split_address(link)[1].get("code")
        sites = [site := site_address(link).removesuffix("/me")]
        if sign_out:
            keys.sign_out(site)
            output.say(msg("This terminal is signed out of {site}.", site=site))
            return
        if code or not keys.key_for(site):
            keys.sign_in(site, code or _ask_for_code())
    if not sites:
        output.say(msg("This terminal is nobody's device yet. See 'bonepile me --help'."))
    for site in sites:
        try:
            keys.show_games(site)
        except BonepileError as error:
            if len(sites) == 1:
                raise
            output.warn(error.message)


def _ask_for_code() -> str:
    """Not an option, and not echoed: a recovery key would stay in the shell's history."""
    from getpass import getpass

    from bonepile.cli.terminal import keyboard

    prompt = f"{msg('Code or recovery key')}: "
    try:
        return getpass(prompt) if keyboard.is_typed() else input(prompt)
    except EOFError:
        raise BonepileError(msg("No code was given.")) from None
