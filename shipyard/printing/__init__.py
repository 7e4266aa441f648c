"""Cards drawn as SVG, HTML, PDF and PNG."""
