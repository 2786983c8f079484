// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

/// In place of an outside source of prices with an interface of its own. It is always up to date, and
/// every token is worth one `unit` until its deployer moves the price of `token`.
contract StandInOracle {
    int256 private constant PAR = 1e8;

    address private immutable reporter = msg.sender;
    address private immutable token;
    uint256 private immutable unit;
    bytes4 private immutable converter;
    uint256 private immutable place;

    int256 public latestAnswer = PAR;

    /// The function `converter_` asks what an amount is worth, which is its argument at `place_`.
    constructor(address token_, uint256 unit_, bytes4 converter_, uint256 place_) {
        (token, unit, converter, place) = (token_, unit_, converter_, place_);
    }

    function move(int256 price) external {
        require(msg.sender == reporter, "not the reporter");
        latestAnswer = price;
    }

    function decimals() external view returns (uint8 digits) {
        for (uint256 rest = unit; rest > 1; rest /= 10) digits++;
    }

    /// Any other question is for a price, and the time at which it was set.
    fallback(bytes calldata data) external returns (bytes memory) {
        uint256 worth = msg.sig == converter ? uint256(bytes32(data[4 + 32 * place:])) : unit;
        uint256 first = data.length < 36 ? 0 : uint256(bytes32(data[4:]));
        bool asksForAnother = first >> 128 != 0 && first >> 160 == 0 && address(uint160(first)) != token;
        return abi.encode(asksForAnother ? worth : worth * uint256(latestAnswer) / uint256(PAR), block.timestamp);
    }
}
