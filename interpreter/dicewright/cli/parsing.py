"""Commands whose help ends in examples, and whose expression may start with a minus."""

import re

import click


class WithExamples(click.Command):
    """Each line of the epilog is an example, shown unwrapped so that it can be copied."""

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Examples"):
            for line in (self.epilog or "").strip().splitlines():
                formatter.write(f"  {line.strip()}\n")

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except click.UsageError as error:
            error.ctx = error.ctx or ctx
            raise


class WithExpression(WithExamples):
    """`-1d6`, `- 2` and `-round(x)` are parts of the expression, while `--sed` and `-seed` are misspelt options."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        options = [param for param in self.get_params(ctx) if isinstance(param, click.Option)]
        takes_value = {flag: not option.is_flag for option in options for flag in option.opts}
        long_form = {flag: option.opts[-1] for option in options for flag in option.opts}
        flags: list[str] = []
        words: list[str] = []
        rest = iter(args)
        for word in rest:
            if word == "--":
                words += rest
            elif takes_value.get(word):
                value = next(rest, None)
                if value is None:
                    return super().parse_args(ctx, [*flags, word])
                flags += [long_form[word], value]  # for a short one, click first imports difflib to guess at a typo
            elif f"-{word}".partition("=")[0] in takes_value and word.startswith("-"):
                raise click.NoSuchOption(word, ctx=ctx)
            else:
                (flags if _is_option(word, takes_value) else words).append(word)
        return super().parse_args(ctx, [*flags, "--", *words])


def _is_option(word: str, takes_value: dict[str, bool]) -> bool:
    joined = takes_value.get(word[:2]) and re.fullmatch(r"-n\d+|-r[^\s()]+", word)
    return bool(joined or re.fullmatch(r"-[A-Za-z]|--[A-Za-z][\w-]*(=.*)?", word, re.S))
