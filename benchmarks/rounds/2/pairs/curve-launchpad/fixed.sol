// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

abstract contract ReentrancyGuard {
    uint256 private status = 1;

    modifier nonReentrant() {
        require(status == 1, "reentrant");
        status = 2;
        _;
        status = 1;
    }
}

interface IMigrator {
    function migrate(uint256 tokens) external payable;
}

/// Token sold along a constant-product curve until the raise target is met.
contract CurveToken is ReentrancyGuard {
    uint256 public constant TARGET = 20 ether;
    uint256 public constant VIRTUAL_ETH = 10 ether;
    uint256 public constant totalSupply = 900_000_000e18;

    IMigrator public immutable migrator;
    uint256 public raised;
    uint256 public reserve = totalSupply;
    bool public graduated;
    mapping(address => uint256) public balanceOf;

    event Transfer(address indexed from, address indexed to, uint256 amount);

    constructor(IMigrator migrator_) {
        migrator = migrator_;
        balanceOf[address(this)] = totalSupply;
    }

    function quoteBuy(uint256 ethIn) public view returns (uint256) {
        return reserve * ethIn / (VIRTUAL_ETH + raised + ethIn);
    }

    function quoteSell(uint256 tokensIn) public view returns (uint256) {
        return (VIRTUAL_ETH + raised) * tokensIn / (reserve + tokensIn);
    }

    function buy(uint256 minOut) external payable nonReentrant returns (uint256 out) {
        require(raised < TARGET, "sale over");
        uint256 room = TARGET - raised;
        uint256 spent = msg.value > room ? room : msg.value;
        out = quoteBuy(spent);
        require(out > 0 && out >= minOut, "slippage");
        raised += spent;
        reserve -= out;
        _move(address(this), msg.sender, out);
        if (msg.value > spent) _send(msg.sender, msg.value - spent);
    }

    function sell(uint256 amount, uint256 minOut) external nonReentrant returns (uint256 out) {
        require(raised < TARGET, "sale over");
        out = quoteSell(amount);
        require(out >= minOut, "slippage");
        raised -= out;
        reserve += amount;
        _move(msg.sender, address(this), amount);
        _send(msg.sender, out);
    }

    function graduate() external nonReentrant {
        require(raised == TARGET && !graduated, "not ready");
        graduated = true;
        uint256 tokens = reserve * TARGET / (VIRTUAL_ETH + TARGET);
        _move(address(this), address(0xdead), reserve - tokens);
        _move(address(this), address(migrator), tokens);
        reserve = 0;
        migrator.migrate{value: TARGET}(tokens);
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        require(graduated, "not trading");
        _move(msg.sender, to, amount);
        return true;
    }

    function _move(address from, address to, uint256 amount) private {
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
        emit Transfer(from, to, amount);
    }

    function _send(address to, uint256 amount) private {
        (bool ok,) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
