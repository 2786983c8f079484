// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

interface IPairFactory {
    function getPair(address a, address b) external view returns (address);
    function createPair(address a, address b) external returns (address);
}

interface IPair {
    function mint(address to) external returns (uint256);
}

contract CurveToken {
    string public constant name = "Curve Launch";
    string public constant symbol = "CLT";
    uint8 public constant decimals = 18;
    uint256 public constant SALE_SUPPLY = 800_000_000e18;
    uint256 public constant POOL_SUPPLY = 200_000_000e18;
    uint256 private constant VIRTUAL_TOKENS = 1_066_666_667e18;

    IERC20 public immutable quote;
    IPairFactory public immutable factory;
    uint256 public immutable virtualQuote;

    uint256 public totalSupply;
    uint256 public raised;
    bool public soldOut;
    bool public graduated;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;

    event Transfer(address indexed from, address indexed to, uint256 amount);
    event Approval(address indexed owner, address indexed spender, uint256 amount);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "busy");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 quote_, IPairFactory factory_, uint256 virtualQuote_) {
        require(virtualQuote_ >= 1e6, "curve");
        quote = quote_;
        factory = factory_;
        virtualQuote = virtualQuote_;
    }

    function buy(uint256 amount, uint256 maxCost) external nonReentrant {
        require(!soldOut, "sold out");
        if (amount > SALE_SUPPLY - totalSupply) amount = SALE_SUPPLY - totalSupply;
        uint256 cost = (virtualQuote + raised) * amount / (VIRTUAL_TOKENS - totalSupply - amount) + 1;
        require(cost <= maxCost, "slippage");
        raised += cost;
        _mint(msg.sender, amount);
        soldOut = totalSupply == SALE_SUPPLY;
        _pull(quote, msg.sender, cost);
    }

    function sell(uint256 amount, uint256 minProceeds) external nonReentrant {
        require(!soldOut, "sold out");
        uint256 proceeds = (virtualQuote + raised) * amount / (VIRTUAL_TOKENS - totalSupply + amount);
        require(proceeds >= minProceeds, "slippage");
        balanceOf[msg.sender] -= amount;
        totalSupply -= amount;
        raised -= proceeds;
        emit Transfer(msg.sender, address(0), amount);
        _push(quote, msg.sender, proceeds);
    }

    function graduate() external nonReentrant {
        require(soldOut && !graduated, "state");
        graduated = true;
        address pair = factory.createPair(address(this), address(quote));
        _mint(pair, POOL_SUPPLY);
        _push(quote, pair, raised);
        IPair(pair).mint(address(0xdead));
    }

    function approve(address spender, uint256 amount) external returns (bool) {
        allowance[msg.sender][spender] = amount;
        emit Approval(msg.sender, spender, amount);
        return true;
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        _move(msg.sender, to, amount);
        return true;
    }

    function transferFrom(address from, address to, uint256 amount) external returns (bool) {
        allowance[from][msg.sender] -= amount;
        _move(from, to, amount);
        return true;
    }

    function _move(address from, address to, uint256 amount) private {
        require(graduated && to != address(0), "transfer");
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
        emit Transfer(from, to, amount);
    }

    function _mint(address to, uint256 amount) private {
        totalSupply += amount;
        balanceOf[to] += amount;
        emit Transfer(address(0), to, amount);
    }

    function _pull(IERC20 asset, address from, uint256 amount) private {
        uint256 held = asset.balanceOf(address(this));
        _call(asset, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(asset.balanceOf(address(this)) == held + amount, "received");
    }

    function _push(IERC20 asset, address to, uint256 amount) private {
        if (amount > 0) _call(asset, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 asset, bytes memory data) private {
        (bool ok, bytes memory ret) = address(asset).call(data);
        require(ok && (ret.length == 0 ? address(asset).code.length > 0 : abi.decode(ret, (bool))), "token");
    }
}
