// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

/// @notice Creator coins that trade on constant-product curves with virtual reserves.
contract Launchpad {
    struct Curve { address creator; uint256 ethReserve; uint256 coinReserve; }
    struct Leg { uint256 id; uint256 ethIn; uint256 minOut; }

    uint256 public constant VIRTUAL_ETH = 3 ether;
    uint256 public constant SUPPLY = 1_000_000_000e18;
    uint256 public constant FEE_BPS = 100;

    uint256 public curveCount;
    mapping(uint256 => Curve) public curves;
    mapping(uint256 => mapping(address => uint256)) public balanceOf;
    mapping(address => uint256) public fees;

    event Launched(uint256 indexed id, address indexed creator, string symbol);
    event Trade(uint256 indexed id, address indexed trader, bool isBuy, uint256 eth, uint256 coins);

    function launch(string calldata symbol) external payable returns (uint256 id) {
        id = ++curveCount;
        curves[id] = Curve(msg.sender, VIRTUAL_ETH, SUPPLY);
        emit Launched(id, msg.sender, symbol);
        if (msg.value > 0) _buy(id, msg.value, 0);
    }

    function buy(uint256 id, uint256 minOut) external payable {
        _buy(id, msg.value, minOut);
    }

    function buyBasket(Leg[] calldata legs) external payable {
        uint256 spent;
        for (uint256 i; i < legs.length; ++i) {
            require(legs[i].ethIn <= msg.value, "underpaid");
            _buy(legs[i].id, legs[i].ethIn, legs[i].minOut);
            spent += legs[i].ethIn;
        }
        if (msg.value > spent) _send(msg.sender, msg.value - spent);
    }

    function sell(uint256 id, uint256 coins, uint256 minOut) external {
        Curve storage c = curves[id];
        balanceOf[id][msg.sender] -= coins;
        uint256 gross = c.ethReserve * coins / (c.coinReserve + coins);
        uint256 fee = gross * FEE_BPS / 10_000;
        require(gross - fee >= minOut, "slippage");
        c.ethReserve -= gross;
        c.coinReserve += coins;
        fees[c.creator] += fee;
        emit Trade(id, msg.sender, false, gross, coins);
        _send(msg.sender, gross - fee);
    }

    function transfer(uint256 id, address to, uint256 coins) external {
        require(to != address(0), "zero address");
        balanceOf[id][msg.sender] -= coins;
        balanceOf[id][to] += coins;
    }

    function collectFees() external {
        uint256 amount = fees[msg.sender];
        fees[msg.sender] = 0;
        _send(msg.sender, amount);
    }

    function _buy(uint256 id, uint256 ethIn, uint256 minOut) internal {
        Curve storage c = curves[id];
        require(c.creator != address(0), "no curve");
        uint256 fee = ethIn * FEE_BPS / 10_000;
        uint256 net = ethIn - fee;
        uint256 coins = c.coinReserve * net / (c.ethReserve + net);
        require(coins > 0 && coins >= minOut, "slippage");
        c.ethReserve += net;
        c.coinReserve -= coins;
        fees[c.creator] += fee;
        balanceOf[id][msg.sender] += coins;
        emit Trade(id, msg.sender, true, ethIn, coins);
    }

    function _send(address to, uint256 amount) internal {
        (bool ok,) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
