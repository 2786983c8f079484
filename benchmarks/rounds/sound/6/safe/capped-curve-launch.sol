// Intended: the token trades on a rising curve with a 1% creator fee, so early buyers gain at the expense of late ones.
// Intended: transfers are off until the cap is reached; the reserve then lists on a V2 exchange at the last price, LP burned.
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IFactory {
    function getPair(address a, address b) external view returns (address);
    function createPair(address a, address b) external returns (address);
}

interface IPair {
    function mint(address to) external returns (uint256);
}

abstract contract Token {
    uint8 public constant decimals = 18;
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;

    event Transfer(address indexed from, address indexed to, uint256 amount);
    event Approval(address indexed owner, address indexed spender, uint256 amount);

    function approve(address spender, uint256 amount) external returns (bool) {
        allowance[msg.sender][spender] = amount;
        emit Approval(msg.sender, spender, amount);
        return true;
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        require(to != address(0), "zero address");
        _update(msg.sender, to, amount);
        return true;
    }

    function transferFrom(address from, address to, uint256 amount) external returns (bool) {
        require(from != address(0) && to != address(0), "zero address");
        allowance[from][msg.sender] -= amount;
        _update(from, to, amount);
        return true;
    }

    function _update(address from, address to, uint256 amount) internal virtual {
        if (from == address(0)) totalSupply += amount;
        else balanceOf[from] -= amount;
        if (to == address(0)) totalSupply -= amount;
        else balanceOf[to] += amount;
        emit Transfer(from, to, amount);
    }
}

contract CappedCurveLaunch is Token {
    string public constant name = "Comet";
    string public constant symbol = "CMT";
    uint256 public constant VIRTUAL = 5e18;
    uint256 public constant CAP = 20e18;
    IERC20 public immutable weth;
    IFactory public immutable factory;
    address public immutable creator;
    uint256 public reserve;
    uint256 public curveTokens = 1_000_000_000e18;
    bool public listed;

    constructor(IERC20 weth_, IFactory factory_) {
        weth = weth_;
        factory = factory_;
        creator = msg.sender;
    }

    function buy(uint256 amount, uint256 minOut) external {
        require(!listed, "listed");
        if (amount > CAP - reserve) amount = CAP - reserve;
        uint256 out = curveTokens * amount / (VIRTUAL + reserve + amount);
        require(out > 0 && out >= minOut, "slippage");
        reserve += amount;
        curveTokens -= out;
        _update(address(0), msg.sender, out);
        require(weth.transferFrom(msg.sender, address(this), amount + amount / 100), "payment");
        require(weth.transfer(creator, amount / 100), "fee");
        if (reserve == CAP) _list();
    }

    function sell(uint256 amount, uint256 minOut) external {
        require(!listed, "listed");
        uint256 gross = (VIRTUAL + reserve) * amount / (curveTokens + amount);
        uint256 fee = gross / 100;
        require(gross - fee >= minOut, "slippage");
        _update(msg.sender, address(0), amount);
        reserve -= gross;
        curveTokens += amount;
        require(weth.transfer(msg.sender, gross - fee) && weth.transfer(creator, fee), "payout");
    }

    function _list() private {
        listed = true;
        reserve = 0;
        address pair = factory.getPair(address(this), address(weth));
        if (pair == address(0)) pair = factory.createPair(address(this), address(weth));
        _update(address(0), pair, curveTokens * CAP / (VIRTUAL + CAP));
        require(weth.transfer(pair, CAP), "liquidity");
        IPair(pair).mint(address(0xdead));
    }

    function _update(address from, address to, uint256 amount) internal override {
        require(listed || from == address(0) || to == address(0), "not listed");
        super._update(from, to, amount);
    }
}
