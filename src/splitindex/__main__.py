from splitindex.impl.base import signals


def main() -> None:
    """Ctrl-C ends the process quietly from before the first import to after the last clean-up."""
    signals.handle(signals.AT_ONCE)

    from splitindex import cli

    cli.main()


if __name__ == "__main__":
    main()
