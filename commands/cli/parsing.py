"""Two adjustments to Typer's parsing, through its own hooks."""

from typing import TYPE_CHECKING

from typer.core import TyperArgument, TyperCommand, TyperOption

if TYPE_CHECKING:
    from typer._click import Context, Parameter

# As a short option, -h would be picked out of words such as -5h. Read as -help, it matches whole.
HELP_SETTINGS = {
    "help_option_names": ["--help", "-h"],
    "token_normalize_func": lambda name: "help" if name == "h" else name,
}


def _needs_no_conversion(param: "Parameter", value: object) -> bool:
    assert isinstance(param, TyperOption | TyperArgument)
    if param.value_is_missing(value):
        return not param.required
    return param.callback is None and param.type_descriptor.annotation in (str, list[str])


class QuickCommand(TyperCommand):
    """Takes texts and absent options as they are.

    Typer would pass even those through pydantic, whose import adds a fifth to an everyday command.
    """

    def parse_args(self, ctx: "Context", args: list[str]) -> list[str]:
        if ctx.resilient_parsing:  # completion
            return super().parse_args(ctx, args)
        given, ctx.args, _ = self.make_parser(ctx).parse_args(args)
        for param in sorted(self.get_params(ctx), key=lambda param: not param.is_eager):
            value, source = param.consume_value(ctx, given)
            if not _needs_no_conversion(param, value):
                param.handle_parse_result(ctx, given, ctx.args)
            elif param.expose_value:
                ctx.params[param.name] = value
                ctx.set_parameter_source(param.name, source)
        if ctx.args and not ctx.allow_extra_args:
            ctx.fail(f"Got unexpected extra argument(s) ({' '.join(ctx.args)})")
        return ctx.args
