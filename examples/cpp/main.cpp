// Learns a clip, and names each of its classes' nearest class in a model: resemble MODEL CLIP
#include <ludovec/clip.h>
#include <ludovec/entities.h>
#include <ludovec/learn.h>
#include <ludovec/similarity.h>

#include <iostream>

int main(int argc, char** argv) try {
  if (argc != 3) throw ludovec::InputError("usage: resemble MODEL CLIP");
  const ludovec::Model model = ludovec::load_model(argv[1]);
  const ludovec::Tracks clip = ludovec::load_clip(argv[2]);
  const ludovec::Game game = ludovec::learn({&clip, 1});
  const ludovec::EntityTable table = ludovec::entities_of({&game, 1});
  for (const auto& [name, nearest] : ludovec::resemblance(model, table).classes) {
    const ludovec::ClassName& like = nearest.at(0).name;
    std::cout << name.entity << " is like " << like.game << ':' << like.entity << '\n';
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
