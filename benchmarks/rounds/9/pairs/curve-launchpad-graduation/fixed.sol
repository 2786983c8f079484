// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IPairFactory {
    function getPair(address a, address b) external view returns (address);
    function createPair(address a, address b) external returns (address);
}

interface IPair {
    function mint(address to) external returns (uint256);
}

interface IWETH {
    function deposit() external payable;
    function transfer(address to, uint256 amount) external returns (bool);
}

contract CurveLaunch {
    uint8 public constant decimals = 18;
    uint256 public constant CURVE_SUPPLY = 750_000_000e18;
    uint256 public constant POOL_SUPPLY = 187_500_000e18;
    IPairFactory public immutable factory;
    IWETH public immutable weth;
    string public name;
    string public symbol;
    uint256 public virtualEth = 10 ether;
    uint256 public virtualTokens = 1_000_000_000e18;
    uint256 public totalSupply;
    bool public soldOut;
    address public pair;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;

    event Transfer(address indexed from, address indexed to, uint256 amount);
    event Approval(address indexed owner, address indexed spender, uint256 amount);

    constructor(string memory name_, string memory symbol_, IPairFactory uniswapV2Factory, IWETH weth_) {
        name = name_;
        symbol = symbol_;
        factory = uniswapV2Factory;
        weth = weth_;
    }

    function buy(uint256 amount) external payable {
        require(!soldOut, "closed");
        if (amount > CURVE_SUPPLY - totalSupply) amount = CURVE_SUPPLY - totalSupply;
        uint256 cost = virtualEth * amount / (virtualTokens - amount) + 1;
        require(msg.value >= cost, "price");
        virtualEth += cost;
        virtualTokens -= amount;
        _mint(msg.sender, amount);
        soldOut = totalSupply == CURVE_SUPPLY;
        if (msg.value > cost) _pay(msg.value - cost);
    }

    function sell(uint256 amount, uint256 minOut) external {
        require(!soldOut, "closed");
        uint256 out = virtualEth * amount / (virtualTokens + amount);
        require(out >= minOut, "price");
        balanceOf[msg.sender] -= amount;
        totalSupply -= amount;
        virtualEth -= out;
        virtualTokens += amount;
        emit Transfer(msg.sender, address(0), amount);
        _pay(out);
    }

    function graduate() external {
        require(soldOut && pair == address(0), "not ready");
        pair = factory.getPair(address(this), address(weth));
        if (pair == address(0)) pair = factory.createPair(address(this), address(weth));
        uint256 raised = virtualEth - 10 ether;
        _mint(pair, POOL_SUPPLY);
        weth.deposit{value: raised}();
        require(weth.transfer(pair, raised), "weth");
        IPair(pair).mint(address(0xdead));
    }

    function approve(address spender, uint256 amount) external returns (bool) {
        allowance[msg.sender][spender] = amount;
        emit Approval(msg.sender, spender, amount);
        return true;
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        return _move(msg.sender, to, amount);
    }

    function transferFrom(address from, address to, uint256 amount) external returns (bool) {
        allowance[from][msg.sender] -= amount;
        return _move(from, to, amount);
    }

    function _move(address from, address to, uint256 amount) internal returns (bool) {
        require(pair != address(0), "not trading");
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
        emit Transfer(from, to, amount);
        return true;
    }

    function _mint(address to, uint256 amount) internal {
        totalSupply += amount;
        balanceOf[to] += amount;
        emit Transfer(address(0), to, amount);
    }

    function _pay(uint256 amount) internal {
        (bool ok,) = msg.sender.call{value: amount}("");
        require(ok, "send");
    }
}
