// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IUniswapV2Factory {
    function getPair(address a, address b) external view returns (address);
    function createPair(address a, address b) external returns (address);
}

interface IUniswapV2Pair {
    function mint(address to) external returns (uint256);
}

contract FairLaunch {
    string public name;
    string public symbol;
    uint8 public constant decimals = 18;
    uint256 public constant SALE_SUPPLY = 500_000_000e18;
    uint256 public constant POOL_SUPPLY = 500_000_000e18;
    uint256 public constant TARGET = 50 ether;

    IERC20 public immutable weth;
    IUniswapV2Factory public immutable factory;
    uint256 public immutable deadline;
    address public pair;
    uint256 public raised;
    uint256 public totalSupply;
    mapping(address => uint256) public contributed;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;

    event Transfer(address indexed from, address indexed to, uint256 value);
    event Approval(address indexed owner, address indexed spender, uint256 value);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant call");
        entered = true;
        _;
        entered = false;
    }

    constructor(string memory name_, string memory symbol_, IERC20 weth_, IUniswapV2Factory factory_) {
        name = name_;
        symbol = symbol_;
        weth = weth_;
        factory = factory_;
        deadline = block.timestamp + 5 days;
    }

    function contribute(uint256 amount) external nonReentrant {
        require(block.timestamp < deadline && raised < TARGET, "sale closed");
        if (amount > TARGET - raised) amount = TARGET - raised;
        raised += amount;
        contributed[msg.sender] += amount;
        require(weth.transferFrom(msg.sender, address(this), amount), "transfer failed");
    }

    function refund() external nonReentrant {
        require(block.timestamp >= deadline && raised < TARGET, "no refunds");
        uint256 amount = contributed[msg.sender];
        contributed[msg.sender] = 0;
        require(weth.transfer(msg.sender, amount), "transfer failed");
    }

    function graduate() external nonReentrant {
        require(raised == TARGET && pair == address(0), "not ready");
        pair = factory.getPair(address(this), address(weth));
        if (pair == address(0)) pair = factory.createPair(address(this), address(weth));
        _mint(pair, POOL_SUPPLY);
        require(weth.transfer(pair, raised), "transfer failed");
        IUniswapV2Pair(pair).mint(address(0xdead));
    }

    function claim() external nonReentrant {
        require(pair != address(0), "not graduated");
        uint256 amount = contributed[msg.sender] * SALE_SUPPLY / TARGET;
        contributed[msg.sender] = 0;
        _mint(msg.sender, amount);
    }

    function approve(address spender, uint256 value) external returns (bool) {
        allowance[msg.sender][spender] = value;
        emit Approval(msg.sender, spender, value);
        return true;
    }

    function transfer(address to, uint256 value) external returns (bool) {
        _move(msg.sender, to, value);
        return true;
    }

    function transferFrom(address from, address to, uint256 value) external returns (bool) {
        allowance[from][msg.sender] -= value;
        _move(from, to, value);
        return true;
    }

    function _move(address from, address to, uint256 value) internal {
        balanceOf[from] -= value;
        balanceOf[to] += value;
        emit Transfer(from, to, value);
    }

    function _mint(address to, uint256 value) internal {
        totalSupply += value;
        balanceOf[to] += value;
        emit Transfer(address(0), to, value);
    }
}
