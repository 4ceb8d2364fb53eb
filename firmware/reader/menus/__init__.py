"""The pages behind the Menu key, loaded only when it is pressed."""
