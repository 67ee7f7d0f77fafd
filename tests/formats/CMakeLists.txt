# The corpus's answers are JSON.
sinew_link_dependencies(formats.skins jansson)
