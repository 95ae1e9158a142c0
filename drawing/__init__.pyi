from .page import template as template
from .svg import Canvas as Canvas
