// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

abstract contract ReentrancyGuard {
    uint256 private _lock = 1;

    modifier nonReentrant() {
        require(_lock == 1, "locked");
        _lock = 2;
        _;
        _lock = 1;
    }
}

abstract contract ERC20 {
    string public name;
    string public symbol;
    uint8 public constant decimals = 18;
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;

    event Transfer(address indexed from, address indexed to, uint256 amount);
    event Approval(address indexed owner, address indexed spender, uint256 amount);

    constructor(string memory name_, string memory symbol_) {
        (name, symbol) = (name_, symbol_);
    }

    function approve(address spender, uint256 amount) external returns (bool) {
        allowance[msg.sender][spender] = amount;
        emit Approval(msg.sender, spender, amount);
        return true;
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        _transfer(msg.sender, to, amount);
        return true;
    }

    function transferFrom(address from, address to, uint256 amount) external returns (bool) {
        allowance[from][msg.sender] -= amount;
        _transfer(from, to, amount);
        return true;
    }

    function _transfer(address from, address to, uint256 amount) internal virtual {
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
        emit Transfer(from, to, amount);
    }

    function _mint(address to, uint256 amount) internal {
        totalSupply += amount;
        balanceOf[to] += amount;
        emit Transfer(address(0), to, amount);
    }

    function _burn(address from, uint256 amount) internal {
        balanceOf[from] -= amount;
        totalSupply -= amount;
        emit Transfer(from, address(0), amount);
    }
}

interface IFactory {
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

contract CurveToken is ERC20, ReentrancyGuard {
    enum Phase { Trading, Filled, Listed }

    uint256 public constant TARGET = 20 ether;
    uint256 public constant VIRTUAL_ETH = 10 ether;
    IFactory public immutable factory;
    IWETH public immutable weth;

    Phase public phase;
    uint256 public raised;
    uint256 public curveTokens = 900_000_000e18;

    constructor(string memory name_, string memory symbol_, IFactory factory_, IWETH weth_) ERC20(name_, symbol_) {
        factory = factory_;
        weth = weth_;
    }

    function buy(uint256 minOut) external payable nonReentrant returns (uint256 out) {
        require(phase == Phase.Trading, "closed");
        uint256 spend = msg.value > TARGET - raised ? TARGET - raised : msg.value;
        out = (curveTokens * spend) / (VIRTUAL_ETH + raised + spend);
        require(out > 0 && out >= minOut, "slippage");
        raised += spend;
        curveTokens -= out;
        if (raised == TARGET) phase = Phase.Filled;
        _mint(msg.sender, out);
        if (msg.value > spend) _send(msg.sender, msg.value - spend);
    }

    function sell(uint256 amount, uint256 minOut) external nonReentrant returns (uint256 out) {
        require(phase == Phase.Trading, "closed");
        out = ((VIRTUAL_ETH + raised) * amount) / (curveTokens + amount);
        require(out >= minOut, "slippage");
        _burn(msg.sender, amount);
        raised -= out;
        curveTokens += amount;
        _send(msg.sender, out);
    }

    function graduate() external nonReentrant {
        require(phase == Phase.Filled, "not filled");
        phase = Phase.Listed;
        address pair = factory.createPair(address(this), address(weth));
        _mint(pair, (curveTokens * TARGET) / (VIRTUAL_ETH + TARGET));
        weth.deposit{value: TARGET}();
        require(weth.transfer(pair, TARGET), "weth");
        IPair(pair).mint(address(0xdead));
    }

    function _transfer(address from, address to, uint256 amount) internal override {
        require(phase == Phase.Listed, "not listed");
        super._transfer(from, to, amount);
    }

    function _send(address to, uint256 amount) internal {
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
