// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library TokenOps {
    function push(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) invoke(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function pull(IERC20 token, address from, uint256 amount) internal {
        if (amount == 0) return;
        uint256 held = token.balanceOf(address(this));
        invoke(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) - held == amount, "unsupported token");
    }

    function invoke(IERC20 token, bytes memory data) internal {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

interface IStablecoin {
    function mint(address to, uint256 amount) external;
    function burn(address from, uint256 amount) external;
}

interface IPriceRouter {
    /// @return USD value of one base unit, scaled by 1e36. Reverts unless the price is fresh and positive.
    function priceOf(IERC20 token) external view returns (uint256);
}

/// @notice Mints an 18-decimal stablecoin against a basket of collateral.
contract StableEngine is ReentrancyGuard {
    using TokenOps for IERC20;

    uint256 public constant MINT_RATIO = 170;
    uint256 public constant LIQUIDATION_RATIO = 150;
    uint256 public constant BONUS = 108;
    uint256 public constant MIN_DEBT = 500e18;

    IStablecoin public immutable stable;
    IPriceRouter public immutable prices;

    mapping(IERC20 => bool) public isCollateral;
    mapping(address => IERC20[]) private _held;
    mapping(address => mapping(IERC20 => uint256)) public collateralOf;
    mapping(address => uint256) public debtOf;

    event CollateralChanged(address indexed account, IERC20 indexed token, uint256 balance);
    event DebtChanged(address indexed account, uint256 debt);

    constructor(IStablecoin stable_, IPriceRouter prices_, IERC20[] memory collaterals) {
        require(collaterals.length <= 8, "too many collaterals");
        stable = stable_;
        prices = prices_;
        for (uint256 i; i < collaterals.length; ++i) {
            isCollateral[collaterals[i]] = true;
        }
    }

    function deposit(IERC20 token, uint256 amount) external nonReentrant {
        require(isCollateral[token], "bad deposit");
        token.pull(msg.sender, amount);
        if (collateralOf[msg.sender][token] == 0) _held[msg.sender].push(token);
        collateralOf[msg.sender][token] += amount;
        emit CollateralChanged(msg.sender, token, collateralOf[msg.sender][token]);
    }

    function withdraw(IERC20 token, uint256 amount) external nonReentrant {
        _debit(msg.sender, token, amount);
        require(_meets(msg.sender, MINT_RATIO), "undercollateralised");
        token.push(msg.sender, amount);
    }

    function mint(uint256 amount) external nonReentrant {
        debtOf[msg.sender] += amount;
        require(debtOf[msg.sender] >= MIN_DEBT, "debt too small");
        require(_meets(msg.sender, MINT_RATIO), "undercollateralised");
        stable.mint(msg.sender, amount);
        emit DebtChanged(msg.sender, debtOf[msg.sender]);
    }

    function repay(uint256 amount) external nonReentrant {
        _burnDebt(msg.sender, amount);
        require(debtOf[msg.sender] == 0 || debtOf[msg.sender] >= MIN_DEBT, "debt too small");
    }

    function liquidate(address account, IERC20 token, uint256 amount, uint256 minSeized) external nonReentrant {
        require(!_meets(account, LIQUIDATION_RATIO), "healthy");
        if (amount > debtOf[account]) amount = debtOf[account];
        uint256 price = prices.priceOf(token);
        uint256 seized = (amount * BONUS * 1e16) / price;
        uint256 available = collateralOf[account][token];
        if (seized >= available) {
            seized = available;
            amount = (seized * price + BONUS * 1e16 - 1) / (BONUS * 1e16);
        } else {
            require(amount == debtOf[account] || debtOf[account] - amount >= MIN_DEBT, "debt too small");
        }
        require(seized > 0 && seized >= minSeized, "slippage");
        _burnDebt(account, amount);
        _debit(account, token, seized);
        token.push(msg.sender, seized);
    }

    function collateralValue(address account) public view returns (uint256 value) {
        IERC20[] storage held = _held[account];
        for (uint256 i; i < held.length; ++i) {
            value += (collateralOf[account][held[i]] * prices.priceOf(held[i])) / 1e18;
        }
    }

    function _meets(address account, uint256 ratio) private view returns (bool) {
        return debtOf[account] == 0 || collateralValue(account) * 100 >= debtOf[account] * ratio;
    }

    function _burnDebt(address account, uint256 amount) private {
        debtOf[account] -= amount;
        stable.burn(msg.sender, amount);
        emit DebtChanged(account, debtOf[account]);
    }

    function _debit(address account, IERC20 token, uint256 amount) private {
        uint256 left = collateralOf[account][token] - amount;
        collateralOf[account][token] = left;
        emit CollateralChanged(account, token, left);
        if (left > 0) return;
        IERC20[] storage held = _held[account];
        for (uint256 i; i < held.length; ++i) {
            if (held[i] == token) {
                held[i] = held[held.length - 1];
                held.pop();
                return;
            }
        }
    }
}
