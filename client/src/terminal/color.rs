//! How many colours the terminal has.

/// Terminals that have 24-bit colour but may not say so, as over SSH. tmux converts by itself.
const TRUE_COLOR_TERMS: [&str; 7] = [
    "direct",
    "kitty",
    "alacritty",
    "foot",
    "wezterm",
    "ghostty",
    "tmux",
];

/// The colours that a terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum ColorDepth {
    /// 24-bit colour
    #[value(name = "24bit", alias = "truecolor")]
    True,
    /// The xterm palette
    #[value(name = "256")]
    Indexed,
}

impl ColorDepth {
    /// What the environment says of the terminal.
    pub(crate) fn detect() -> Self {
        let variable = |name| std::env::var(name).unwrap_or_default().to_lowercase();
        Self::from_variables(&variable("COLORTERM"), &variable("TERM"))
    }

    fn from_variables(colorterm: &str, term: &str) -> Self {
        let is_known = TRUE_COLOR_TERMS.iter().any(|name| term.contains(name));
        if is_known || matches!(colorterm, "truecolor" | "24bit") {
            Self::True
        } else {
            Self::Indexed
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn true_colour_is_used_only_where_the_terminal_is_known_to_have_it() {
        let depth = ColorDepth::from_variables;
        assert_eq!(depth("truecolor", "xterm-256color"), ColorDepth::True);
        assert_eq!(depth("", "xterm-kitty"), ColorDepth::True);
        assert_eq!(depth("", "xterm-256color"), ColorDepth::Indexed);
        assert_eq!(depth("", ""), ColorDepth::Indexed);
    }
}
