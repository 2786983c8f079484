// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

contract CurveLaunchpad {
    struct Curve {
        address creator;
        uint256 slope;
        uint256 supply;
    }

    uint256 public constant FEE_BPS = 100;
    uint256 public constant MAX_SUPPLY = 1_000_000;
    uint256 public curveCount;
    mapping(uint256 => Curve) public curves;
    mapping(uint256 => mapping(address => uint256)) public units;
    mapping(address => uint256) public credit;

    event Launched(uint256 indexed id, address indexed creator, uint256 slope);
    event Traded(uint256 indexed id, address indexed trader, bool isBuy, uint256 amount, uint256 value);

    function launch(uint256 slope) external returns (uint256 id) {
        require(slope >= 1 gwei && slope <= 1 ether, "bad slope");
        id = ++curveCount;
        curves[id] = Curve(msg.sender, slope, 0);
        emit Launched(id, msg.sender, slope);
    }

    function reserveAt(uint256 id, uint256 supply) public view returns (uint256) {
        return curves[id].slope * (supply * (supply + 1) / 2);
    }

    function buy(uint256 id, uint256 amount) external payable {
        uint256 change = _buy(id, amount, msg.value);
        credit[msg.sender] += change;
    }

    function buyMany(uint256[] calldata ids, uint256[] calldata amounts) external payable {
        require(ids.length > 0 && ids.length == amounts.length, "length");
        uint256 change;
        for (uint256 i; i < ids.length; i++) {
            change += _buy(ids[i], amounts[i], msg.value);
        }
        credit[msg.sender] += change;
    }

    function sell(uint256 id, uint256 amount, uint256 minOut) external {
        Curve storage c = curves[id];
        units[id][msg.sender] -= amount;
        uint256 value = reserveAt(id, c.supply) - reserveAt(id, c.supply - amount);
        uint256 fee = value * FEE_BPS / 10_000;
        require(value - fee >= minOut, "slippage");
        c.supply -= amount;
        credit[c.creator] += fee;
        credit[msg.sender] += value - fee;
        emit Traded(id, msg.sender, false, amount, value);
    }

    function transfer(uint256 id, address to, uint256 amount) external {
        require(to != address(0), "zero address");
        units[id][msg.sender] -= amount;
        units[id][to] += amount;
    }

    function withdraw(address to) external {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        (bool ok,) = to.call{value: amount}("");
        require(ok, "send failed");
    }

    function _buy(uint256 id, uint256 amount, uint256 funds) private returns (uint256) {
        Curve storage c = curves[id];
        require(c.creator != address(0), "no curve");
        require(amount > 0 && c.supply + amount <= MAX_SUPPLY, "bad amount");
        uint256 value = reserveAt(id, c.supply + amount) - reserveAt(id, c.supply);
        uint256 fee = value * FEE_BPS / 10_000;
        require(funds >= value + fee, "underpaid");
        c.supply += amount;
        units[id][msg.sender] += amount;
        credit[c.creator] += fee;
        emit Traded(id, msg.sender, true, amount, value);
        return funds - value - fee;
    }
}
